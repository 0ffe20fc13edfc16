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
	ctx   context.Context //nolint:containedctx // Readers search the project in the middle of a run.
	site  *lint.Site
	visit func(Page)
	// named has the absolute paths of the input's own Paths and Buffers.
	named   map[string]bool
	checked atomic.Int64
	// trees are by the folders that the input names, and byRoot by their roots. Both are filled before any file is read.
	trees, byRoot memo.Map[string, *tree]
	wrappers      wrappers

	mu sync.Mutex
	// roots has the project root of some folders.
	roots memo.Map[string, string]
}

// Check takes each page of the input through the compiler and the rules, and passes it to visit, from
// several goroutines. It keeps no page. It is the one way from files to results.
func (p *Project) Check(ctx context.Context, in Input, task Task, visit func(Page)) (result Result, err error) {
	r := &run{Project: p, Task: task, ctx: ctx, site: p.Linter.NewSite(), visit: visit, named: map[string]bool{}}
	r.wrappers.unsought = map[string]bool{}
	r.plantTrees(in)
	defer r.closeTrees()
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
	if len(in.Paths) > 0 {
		r.checkUsers(in, r.checkFile)
	}
	if seen := r.site.Coverage(); in.Others != nil && seen.Tools+len(seen.Unread)+len(r.wrappers.held) > 0 {
		err = r.consultOthers(in)
	}
	r.releaseWrappers()
	result.Files, result.Coverage = int(r.checked.Load()), r.site.Coverage()
	result.Findings = slices.SortedStableFunc(r.site.Compare, lint.Compare)
	return result, cmp.Or(err, ctx.Err())
}

// NeedsWholePage reports whether a task needs all of the markup of a page.
func (p *Project) NeedsWholePage(task Task, name string) bool {
	return task.WholePage || task.Lint && p.Linter.NeedsWholePage(name)
}

func (r *run) options(path string) compiler.Options {
	isNamed := r.named[r.root.Absolute(path)]
	_, isFollowed := r.wrappers.followed.Load(path)
	options := compiler.Options{
		Syntax: r.syntaxOf(path, r.syntax != "" && isNamed), WholePage: r.NeedsWholePage(r.Task, path),
		Path: r.pathInProject(path), MayUseWrapper: isNamed || isFollowed,
	}
	if t, within := r.treeOf(path); t != nil {
		options.FS = t.ViewFrom(within)
	}
	return options
}

func (r *run) checkFile(file File) error { return r.read(file, false) }

// read takes a file through the task or, with consult, only shows it to the site.
func (r *run) read(file File, consult bool) (err error) {
	name, options := filepath.ToSlash(file.Path), r.options(file.Path)
	if holdsAny(file.Content, r.registrars) {
		options.MayUseWrapper, options.WholePage = true, true
	}
	var page *compiler.Page
	var findings []lint.Finding
	if r.Fix != nil && !consult {
		// A file that couldn't be fixed still has its page.
		page, err = r.fixFile(file, name, options)
	} else {
		page, findings, err = r.compileFile(name, file.Content, options, consult)
	}
	if err != nil && page == nil {
		return err
	}
	if _, isAgain := r.wrappers.followed.Load(file.Path); !isAgain && !consult && !syntax.OnlySearches(name, syntax.Options(options)) {
		r.checked.Add(1)
	}
	switch held := (heldPage{page, consult}); {
	case page == nil && !consult:
		r.visit(Page{Findings: findings})
	case page != nil && !r.wrappers.hold(held):
		r.deliver(held)
	}
	return err
}

// compileFile returns a file's page. But if the task needs none and the file follows no other, the
// site checks it at once, which is quicker where pages share their forms, and the result is its findings.
func (r *run) compileFile(name string, content []byte, options compiler.Options, consult bool) (*compiler.Page, []lint.Finding, error) {
	draft, err := compile.Open(name, content, compile.Options(options))
	switch {
	case err != nil:
		return nil, nil, err
	case (!r.Tools || consult) && (!draft.IsParsed() || draft.Outline() != nil):
		findings, err := compile.CheckDraft(r.site, draft, consult)
		return nil, findings, err
	}
	compiled, err := compile.Draft(draft)
	if err != nil {
		return nil, nil, err
	}
	return publish(compiled), nil, nil
}

func publish(compiled *compile.Page) *compiler.Page {
	page := &compiler.Page{Page: compiled.Result()}
	compile.Attach(page, compiled)
	return page
}

func (r *run) checkLoaded(loaded *compile.Page) {
	r.checked.Add(1)
	r.deliver(heldPage{Page: publish(loaded)})
}

// deliver runs the rules, and hands the page on.
func (r *run) deliver(page heldPage) {
	switch {
	case page.isConsulted:
		r.site.Consult(page.Page)
	case r.Lint:
		r.visit(Page{page.Page, r.site.Check(page.Page)})
	default:
		r.site.Survey(page.Page)
		r.visit(Page{Page: page.Page})
	}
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
func (r *run) consultOthers(in Input) error {
	paths, err := in.Others()
	paths = slices.DeleteFunc(paths, func(path string) bool { return !r.Reads(path) || isWithin(r.root.Absolute(path), r.named) })
	others := Input{Paths: paths, ForceExclude: true, Skips: in.Skips}
	consult := func(file File) error { return r.read(file, true) }
	// A file that is gone or can't be read is for the run that checks it to report.
	r.Walk(r.ctx, others, r.Reads, consult)
	r.wrappers.seekAgain()
	r.checkUsers(others, consult)
	return err
}
