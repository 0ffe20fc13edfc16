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
	"github.com/toolform/toolform/internal/source/mention"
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

// Page is one page once it is checked. A file that shows no sign of WebMCP gives none.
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
	// Findings come of comparing the pages, or lie in a file that pages share or that was built. They are in order.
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
	in    Input
	site  *lint.Site
	visit func(Page)
	// named has the input's own Paths and Buffers as they are written, by their absolute paths.
	named   map[string]string
	checked atomic.Int64
	// trees are by the folders that the input names, and byRoot by their roots. Both are filled before any file is read.
	trees, byRoot memo.Map[string, *tree]
	wrappers      wrappers
	catalog       catalog
	contents      contents
	copies        copies
	// registering finds the functions that the config names.
	registering mention.Words
	// fixed has the absolute paths of the files that the run has rewritten.
	fixed sync.Map

	mu sync.Mutex
	// roots has the project root of some folders.
	roots memo.Map[string, string]
}

func (p *Project) start(ctx context.Context, in Input, task Task, visit func(Page)) *run {
	r := &run{
		Project: p, Task: task, ctx: ctx, in: in, site: p.Linter.NewSite(), visit: visit,
		named: map[string]string{}, registering: mention.NewWords(p.registrars...),
	}
	for _, path := range in.Paths {
		r.named[p.root.Absolute(path)] = path
	}
	for _, buffer := range in.Buffers {
		r.named[p.root.Absolute(buffer.Path)] = buffer.Path
	}
	r.plantTrees()
	return r
}

// Check takes each page of the input through the compiler and the rules, and passes it to visit, from
// several goroutines. It keeps no page. It is the one way from files to results.
func (p *Project) Check(ctx context.Context, in Input, task Task, visit func(Page)) (result Result, err error) {
	r := p.start(ctx, in, task, visit)
	defer r.closeTrees()
	var failures []*webmcp.Error
	if in.Load != nil {
		if failures, err = in.Load(r.checkLoaded); err != nil {
			return Result{}, err
		}
	}
	if in.Others != nil {
		in.Paths = slices.DeleteFunc(slices.Clone(in.Paths), func(path string) bool { return IsData(path) && !p.Reads(path) })
	}
	unread, err := r.readInput(in)
	failures = append(failures, unread...)
	failures = append(failures, r.checkUsers(r.takeUnparsed, r.readUser)...)
	return r.finish(failures), cmp.Or(err, ctx.Err())
}

// readInput takes the files of the input through the task, and those that may bear on them. It returns the failures by file.
func (r *run) readInput(in Input) (failures []*webmcp.Error, err error) {
	r.catalog.isOpen = true
	if len(in.Paths) > 0 {
		options := walk.Options{Wanted: r.Reads, Kept: r.keptAs, Excluded: r.catalog.noteExcluded(r.passedOver(in))}
		failures = r.walk(r.ctx, in, options, r.read)
	}
	for _, buffer := range in.Buffers {
		buffer.IsBuffer = true
		if err := r.read(buffer); err != nil {
			failures = append(failures, walk.Failure(buffer.Path, err))
		}
	}
	if in.Others != nil && r.mayBearOnOthers() {
		err = r.readOthers()
	} else {
		r.readOutside()
	}
	r.catalog.isOpen = false
	failures = append(failures, r.checkEach(r.catalog.postponed, r.read)...)
	r.catalog.postponed = nil
	slices.SortStableFunc(failures, walk.ByFile)
	return failures, err
}

// finish checks the pages that were held back, and compares all.
func (r *run) finish(failures []*webmcp.Error) Result {
	failures = append(failures, r.release()...)
	findings := r.holdCopies(slices.Collect(r.site.Compare), false)
	findings = append(findings, r.copies.withoutSource()...)
	slices.SortStableFunc(findings, lint.Compare)
	// An exclude holds for a shared file however it is reached.
	passedOver := r.passedOver(r.in)
	findings = slices.DeleteFunc(findings, func(f lint.Finding) bool {
		return f.File != f.Page && passedOver(f.File) && (r.in.ForceExclude || !r.isNamed(f.File))
	})
	return Result{Files: int(r.checked.Load()), Coverage: r.site.Coverage(), Findings: findings, Failures: failures}
}

// NeedsWholePage reports whether a task needs all of the markup of a page.
func (p *Project) NeedsWholePage(task Task, name string) bool {
	return task.WholePage || task.Lint && p.Linter.NeedsWholePage(name)
}

func (r *run) isNamed(path string) bool {
	_, isNamed := r.named[r.root.Absolute(path)]
	return isNamed
}

// options says how a file is read. isUser is set if it is known to name a wrapper.
func (r *run) options(file File, isUser bool) compiler.Options {
	// A file that is named may use a wrapper which the run never comes across. A long list
	// is spared the parse, and is searched for the wrappers that the run finds, as a folder is.
	const mostNamed = 100
	located := file.located
	if located == "" {
		located = r.located(file.Path)
	}
	isNamed := r.isNamed(located)
	registers := r.registering.In(file.Content)
	options := compiler.Options{
		Syntax: r.syntaxOf(file.Path, r.syntax != "" && isNamed), Path: r.pathInProject(located),
		MayUseWrapper: isUser || registers || isNamed && len(r.named) <= mostNamed,
	}
	if t, within := r.treeOf(located); t != nil {
		options.FS = t.ViewFrom(within)
	}
	options.WholePage = registers || r.NeedsWholePage(r.Task, file.Path) && (!file.isOther || isParsed(file, options))
	return options
}

func isParsed(file File, options compiler.Options) bool {
	draft, err := compile.Open(file.Path, file.Content, compile.Options(options))
	return err == nil && draft.IsParsed()
}

// read takes a file through the task. One that shows no sign of WebMCP is put by, in case it names a wrapper.
func (r *run) read(file File) error {
	file.located = r.located(file.Path)
	options := r.options(file, false)
	draft, err := compile.Open(filepath.ToSlash(file.Path), file.Content, compile.Options(options))
	if err == nil && r.note(file, draft.IsParsed()) {
		return nil
	}
	wasParsed, err := r.readWith(file, options, draft, err)
	if !wasParsed && err != nil {
		return err
	}
	if syntax.OnlySearches(file.Path, syntax.Options(options)) {
		return err
	}
	if !file.isOther {
		r.checked.Add(1)
	}
	if !wasParsed && !options.MayUseWrapper {
		r.putBy(file)
	}
	return err
}

// readUser takes a file through the task after all, since it names a wrapper.
func (r *run) readUser(file File) error {
	options := r.options(file, true)
	draft, err := compile.Open(filepath.ToSlash(file.Path), file.Content, compile.Options(options))
	_, err = r.readWith(file, options, draft, err)
	return err
}

// readWith goes on with a file that was opened as a draft, or that failed to be.
func (r *run) readWith(file File, options compiler.Options, draft *syntax.Draft, openErr error) (wasParsed bool, err error) {
	if r.Fix != nil && !file.isOther {
		// A file that couldn't be fixed still has its page.
		page, err := r.fixFile(file, filepath.ToSlash(file.Path), options)
		if wasParsed = page != nil && compile.Of(page).Document.Syntax != ""; wasParsed {
			r.take(r.readingOf(file, compile.Of(page)))
		}
		return wasParsed, err
	}
	if openErr != nil || !draft.IsParsed() {
		return false, openErr
	}
	// If no page is needed and the file follows no other, the site is quicker where pages share their forms.
	if (!r.Tools || file.isOther) && draft.Outline() != nil {
		findings, err := compile.CheckDraft(r.site, draft, file.isOther)
		if err == nil && !file.isOther {
			r.visit(Page{Findings: r.holdCopies(findings, false)})
		}
		return err == nil, err
	}
	page, err := compile.Draft(draft)
	if err == nil {
		r.take(r.readingOf(file, page))
	}
	return err == nil, err
}

func (r *run) checkLoaded(loaded *compile.Page) {
	r.checked.Add(1)
	r.deliver(&reading{page: loaded})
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
	if result.Fixed > 0 && !file.IsBuffer {
		r.fixed.Store(r.located(file.Path), true)
	}
	return result.After.Page, cmp.Or(fixErr, err)
}

// mayBearOnOthers reports whether the input has tools to compare, or a file that another may import or include.
func (r *run) mayBearOnOthers() bool {
	seen := r.site.Coverage()
	return seen.Tools+len(seen.Unread)+len(r.wrappers.held)+len(r.catalog.postponed) > 0 ||
		slices.ContainsFunc(r.in.Paths, func(path string) bool { return r.isSource(path) || IsData(path) || walk.IsFolder(r.files, path) })
}

// readOthers reads the files that the input doesn't have.
func (r *run) readOthers() error {
	listed, err := r.in.Others()
	var paths []string
	for _, path := range listed {
		if absolute := r.root.Absolute(path); r.Reads(path) && !isWithin(absolute, r.named) {
			paths = append(paths, r.nameOf(absolute))
		}
	}
	// A file that is gone or can't be read is for the run that checks it to report.
	others := Input{Paths: slices.Compact(paths), ForceExclude: true, Skips: r.in.Skips}
	r.catalog.hasOthers = err == nil
	r.walk(r.ctx, others, walk.Options{AreFiles: true, Kept: r.keptAs, Excluded: r.catalog.noteExcluded(r.passedOver(others))}, func(file File) error {
		file.isOther = true
		return r.read(file)
	})
	return err
}
