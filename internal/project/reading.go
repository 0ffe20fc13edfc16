package project

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/syntax/modules"
	syntaxpage "github.com/toolform/toolform/internal/syntax/page"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// reading is a compiled page, with what ties it to other files.
type reading struct {
	// file has no content.
	file File
	// page is nil once a [Workspace] needs no more of it than the verdict.
	page *compile.Page
	// verdict is nil until the rules have run.
	verdict compile.Verdict[*lint.Site, lint.Finding]
	// read has the files and folders that the page depends on, in the form that roots have.
	read []string
	// routes lead from the page to tools in other files.
	routes []compile.Route
}

func (r *run) readingOf(file File, page *compile.Page) *reading {
	file.Content = nil
	one := &reading{file: file, page: page, routes: page.Routes()}
	// Only these runs ask what a page depends on.
	if project := page.Document.Project; project != nil && (file.isOther || r.Fix != nil || r.in.workspace != nil) {
		if t, _ := r.treeOf(r.located(file.Path)); t != nil {
			for path := range project.Read {
				one.read = append(one.read, filepath.Join(t.root, filepath.FromSlash(path)))
			}
		}
	}
	return one
}

func (one *reading) offers() []string {
	if one.page == nil {
		return nil
	}
	return one.page.Document.Offers
}

// take checks a page, unless it must wait: for the users of its wrapper, or for the fixes of the files that it has read.
func (r *run) take(one *reading) {
	if r.wrappers.seek(one.offers()); one.file.isOutside {
		return
	}
	isHeld := len(one.offers()) > 0 || r.Fix != nil && len(one.read) > 0
	if r.wrappers.note(one, isHeld); !isHeld {
		r.deliver(one)
	}
}

// release checks the pages that were held back.
func (r *run) release() []*webmcp.Error {
	held, uses := r.wrappers.held, r.wrappers.uses
	if slices.ContainsFunc(held, r.isOutdated) {
		r.closeTrees()
		r.plantTrees()
	}
	for i, one := range held {
		if r.isOutdated(one) {
			file := one.file
			file.Content = []byte(one.page.Document.File.Text)
			if page, err := compile.File(one.page.Document.File.Name, file.Content, compile.Options(r.options(file, true))); err == nil {
				held[i] = r.readingOf(file, page)
			}
		}
		uses = append(uses, held[i].routes...)
	}
	var mu sync.Mutex
	var failures []*webmcp.Error
	each(held, func(one *reading) {
		if err := r.deliverHeld(one, uses); err != nil && !one.file.isOther {
			mu.Lock()
			defer mu.Unlock()
			failures = append(failures, walk.Failure(one.file.Path, err))
		}
	})
	return failures
}

func (r *run) deliverHeld(one *reading, uses []compile.Route) (err error) {
	if r.in.workspace != nil {
		defer survive(&err)
	}
	r.deliver(&reading{file: one.file, page: one.page.WithoutUsed(uses), read: one.read})
	return nil
}

// isOutdated reports whether a page has read a file that the run has fixed.
func (r *run) isOutdated(one *reading) bool {
	return slices.ContainsFunc(one.read, func(path string) bool {
		_, isFixed := r.fixed.Load(path)
		return isFixed
	})
}

// deliver runs the rules, and hands the page on. One of the others is only compared with, unless it depends on the input.
func (r *run) deliver(one *reading) {
	isNamed := func(path string) bool { return isWithin(path, r.named) }
	isConsulted := one.file.isOther && !slices.ContainsFunc(one.read, isNamed)
	var checked Page
	if one.page != nil && !isConsulted {
		checked.Page = &compiler.Page{Page: one.page.Result()}
		compile.Attach(checked.Page, one.page)
	}
	if r.Lint || isConsulted {
		if one.verdict == nil {
			one.verdict = compile.Judge(r.site, one.page)
		}
		checked.Findings = one.verdict(r.site, isConsulted)
	} else {
		r.site.Survey(checked.Page)
	}
	if isConsulted {
		return
	}
	if one.file.isOther {
		r.checked.Add(1)
	}
	isBundle := len(checked.Findings) > 0 && one.page != nil && modules.IsScript(one.file.Path) && syntaxpage.IsBundle(one.page.Document.File)
	checked.Findings = r.holdCopies(checked.Findings, isBundle)
	r.visit(checked)
}
