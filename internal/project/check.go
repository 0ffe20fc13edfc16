package project

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/fix"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// Task says what a check finds out about each page.
type Task struct {
	// Lint runs the rules. Findings milder than Least are not fixed.
	Lint  bool
	Least lint.Severity
	// Tools asks for each page itself. Without it, pages that share their forms are compiled only once.
	Tools bool
	// WholePage is as in [compiler.Options].
	WholePage bool
	// Fix, if not nil, is given each file with its fixes made, also if there are none or they failed.
	// It reports whether it kept them, and the file is then checked as it has become.
	Fix func(File, fix.Result) (kept bool, err error)
	// UnsafeFixes includes the fixes that change behaviour or wording.
	UnsafeFixes bool
}

// Page is one page once it is checked.
type Page struct {
	// Page may be nil unless [Task.Tools] is set.
	*compiler.Page
	// Findings are in order. Those that come of comparing pages are in the [Result].
	Findings []lint.Finding
}

// Result is what a check found out about the pages together.
type Result struct {
	// Files counts those that were checked, and not those that could only be searched for tools.
	Files    int
	Coverage lint.Coverage
	// Findings come of comparing the pages. They are in order.
	Findings []lint.Finding
	Failures []*webmcp.Error
}

// IsEmpty reports whether there was nothing to check, so that the result says nothing of any site.
func (r Result) IsEmpty() bool { return r.Files+len(r.Failures)+len(r.Coverage.Unread) == 0 }

// run is one call of [Project.Check].
type run struct {
	*Project
	Task
	site  *lint.Site
	visit func(Page)
	// named has the absolute paths of the input's own Paths and Buffers.
	named   map[string]bool
	checked atomic.Int64

	mu sync.Mutex
	// roots has the project root of some folders.
	roots memo.Map[string, string]
}

// Check takes each page of the input through the compiler and the rules, and passes it to visit, from
// several goroutines. It keeps no page. It is the one way from files to results.
func (p *Project) Check(ctx context.Context, in Input, task Task, visit func(Page)) (result Result, err error) {
	r := &run{Project: p, Task: task, site: p.Linter.NewSite(), visit: visit, named: map[string]bool{}}
	for _, path := range in.Paths {
		r.named[p.root.Absolute(path)] = true
	}
	for _, buffer := range in.Buffers {
		r.named[p.root.Absolute(buffer.Path)] = true
	}
	if in.Load != nil {
		if result.Failures, err = in.Load(r.checkLoaded); err != nil {
			return Result{}, err
		}
	}
	if len(in.Paths) > 0 {
		result.Failures = append(result.Failures, p.Walk(ctx, in, p.Reads, r.checkFile)...)
	}
	for _, buffer := range in.Buffers {
		buffer.IsBuffer = true
		if err := r.checkFile(buffer); err != nil {
			result.Failures = append(result.Failures, walk.Failure(buffer.Path, err))
		}
	}
	if seen := r.site.Coverage(); in.Others != nil && seen.Tools+len(seen.Unread) > 0 {
		err = r.consultOthers(ctx, in)
	}
	result.Files, result.Coverage = int(r.checked.Load()), r.site.Coverage()
	result.Findings = slices.SortedStableFunc(r.site.Compare, lint.Compare)
	return result, cmp.Or(err, ctx.Err())
}

// NeedsWholePage reports whether a task needs all of the markup of a page.
func (p *Project) NeedsWholePage(task Task, name string) bool {
	return task.WholePage || task.Lint && p.Linter.NeedsWholePage(name)
}

func (r *run) options(path string) compiler.Options {
	return compiler.Options{
		Syntax: r.syntaxOf(path, r.syntax != "" && r.named[r.root.Absolute(path)]),
		Path:   r.pathInProject(path), WholePage: r.NeedsWholePage(r.Task, path),
	}
}

func (r *run) checkFile(file File) (err error) {
	name, options := filepath.ToSlash(file.Path), r.options(file.Path)
	var page Page
	switch {
	case r.Fix != nil:
		// A file that couldn't be fixed still has its page.
		page.Page, err = r.fixFile(file, name, options)
	case r.Tools:
		page.Page, err = compiler.Compile(name, file.Content, options)
	default:
		page.Findings, _, err = r.site.CheckFile(name, file.Content, options)
	}
	if err == nil || page.Page != nil {
		if !syntax.OnlySearches(name, syntax.Options(options)) {
			r.checked.Add(1)
		}
		r.finish(page)
	}
	return err
}

func (r *run) checkLoaded(loaded *compile.Page) {
	page := &compiler.Page{Page: loaded.Result()}
	compile.Attach(page, loaded)
	r.checked.Add(1)
	r.finish(Page{Page: page})
}

// finish runs the rules, unless that came with compiling the page, and hands the page on.
func (r *run) finish(page Page) {
	switch {
	case page.Page == nil:
	case r.Lint:
		page.Findings = r.site.Check(page.Page)
	default:
		r.site.Survey(page.Page)
	}
	r.visit(page)
}

// fixFile returns the page of what the file holds in the end, or nil if it doesn't compile.
func (r *run) fixFile(file File, name string, options compiler.Options) (*compiler.Page, error) {
	result, fixErr := fix.Apply(file.Content, func(content []byte) (*compiler.Page, []lint.Finding, error) {
		page, err := compiler.Compile(name, content, options)
		if err != nil {
			return nil, nil, err
		}
		return page, slices.DeleteFunc(r.Linter.Check(page), func(f lint.Finding) bool { return f.Severity < r.Least }), nil
	}, r.UnsafeFixes)
	kept, err := r.Fix(file, result)
	if !kept {
		return result.Before.Page, cmp.Or(fixErr, err)
	}
	return result.After.Page, cmp.Or(fixErr, err)
}

// consultOthers shows the site the files that the input doesn't have.
func (r *run) consultOthers(ctx context.Context, in Input) error {
	others, err := in.Others()
	others = slices.DeleteFunc(others, func(path string) bool { return !r.Reads(path) || isWithin(r.root.Absolute(path), r.named) })
	// A file that is gone or can't be read is for the run that checks it to report.
	r.Walk(ctx, Input{Paths: others, ForceExclude: true, Skips: in.Skips}, r.Reads, func(file File) error {
		r.site.ConsultFile(filepath.ToSlash(file.Path), file.Content, r.options(file.Path))
		return nil
	})
	return err
}
