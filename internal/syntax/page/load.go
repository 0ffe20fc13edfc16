package page

import (
	stdhtml "html"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/origintrial"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
)

// loaded is a script file of the project. All the pages that load it share this.
type loaded struct {
	file *source.File
	traits
	registers bool
	program   *js.Program
	// wrappers are the globals of a classic script that registers what it is given.
	wrappers []string
	// silenced and changed are the selectors of the forms whose submission it cancels
	// without an answer, and of the elements that it gives WebMCP's attributes.
	silenced, changed []string
}

// largestSource is the size in bytes above which a script is taken to be generated, as a site's search index is.
const largestSource = 1 << 20

// target is the file that a src attribute names. Its path is "" if that is none of the project's.
type target struct {
	path    string
	isLarge bool
	// small is the script, unless it is large or can't be read.
	small *loaded
}

func targetOf(project *source.Project, page, src string) target {
	if project == nil {
		return target{}
	}
	name := source.Derive(project, src, func() address { return addressOf(src) }).path
	switch folder := path.Dir(page); {
	case name == "":
		return target{}
	case path.IsAbs(name):
		name = source.Derive(project, folder+"\x00"+name, func() address { return address{modules.Served(project, page, name)} }).path
	default:
		name = path.Join(folder, name)
	}
	return source.Derive(project, name, func() target {
		if info, err := fs.Stat(project.FS, name); err == nil && info.Size() > largestSource {
			return target{path: name, isLarge: true}
		}
		return target{path: name, small: survey(project, name)}
	})
}

// likelyTargetOf is [targetOf] for each page of a built site. Those mostly have a folder each, and to look in it
// would double the time of a check. So a file that the folders above have is taken for the one that is meant.
func likelyTargetOf(project *source.Project, page, src string) target {
	if folder := path.Dir(page); path.IsAbs(src) && !strings.HasPrefix(src, "/src/") && !modules.IsOutputFolder(path.Base(folder)) {
		above := targetOf(project, folder, src)
		if above.path != "" || slices.ContainsFunc(strings.Split(folder, "/"), modules.IsOutputFolder) {
			return above
		}
	}
	return targetOf(project, page, src)
}

// load returns the script, or nil if there is none.
func (t target) load(project *source.Project) *loaded {
	if !t.isLarge {
		return t.small
	}
	return source.Derive(project, t.path, func() *loaded { return survey(project, t.path) })
}

// address is the path of a script, or "".
type address struct{ path string }

// addressOf returns the path in a src attribute, unless that names another origin.
func addressOf(src string) address {
	parsed, err := url.Parse(strings.TrimSpace(src))
	if err != nil || parsed.Scheme != "" || parsed.Host != "" || !modules.IsScript(parsed.Path) {
		return address{}
	}
	return address{parsed.Path}
}

// IsBundle reports whether a script is generated. One long line alone doesn't show that.
func IsBundle(file *source.File) bool {
	const smallest = 4 << 10
	return len(file.Text) > smallest && file.IsMinified() || len(file.Text) > largestSource || strings.Contains(file.Name, ".min.")
}

func survey(project *source.Project, name string) *loaded {
	file := project.File(name)
	if file == nil {
		return nil
	}
	one := &loaded{file: file, registers: mention.OfRegisterTool(file.Text)}
	// A finding in a bundle is of no use, and its source has the same one.
	if IsBundle(file) {
		return one
	}
	if one.registers {
		one.wrappers = wrappersIn(project, modules.Program(project, file.Path))
	}
	if one.traits = traitsOf(file.Text); !one.sets && !one.cancels {
		return one
	}
	if one.program = modules.Program(project, file.Path); one.program == nil {
		return one
	}
	evaluator := modules.Evaluator(project, one.program)
	one.program.Root.Walk(func(n *js.Node) bool {
		if target, function := listenerIn(n); target != nil && script.ReadHandler(js.Follow(function), false).Silence.End > 0 {
			if css := lookUpOf(evaluator, target, evaluator.Top).css; css != "" {
				one.silenced = append(one.silenced, css)
			}
		}
		if target, method := n.Method(); one.sets && isSetter(method) && len(n.Kids) > 1 {
			if name := evaluator.Eval(n.Kids[1], evaluator.Top); !name.Known() || dom.IsToolAttribute(dom.Lower(name.Text)) {
				one.changed = append(one.changed, lookUpOf(evaluator, target, evaluator.Top).css)
			}
		}
		return true
	})
	return one
}

// Need is how much of a plain HTML page must be parsed for the sake of its scripts.
type Need uint8

// The needs, from the least to the greatest.
const (
	// NeedsOutline is for a page whose script files have no bearing on its tools.
	NeedsOutline Need = iota
	// NeedsScripts asks for the script elements too.
	NeedsScripts
	// NeedsAll is for a page on which a script may make a tool of any form, or whose token is needed for a script's tools.
	NeedsAll
)

// NeedOf tells a page's need from its text, without a parse. It errs on the side of more.
func NeedOf(file *source.File, project *source.Project) Need {
	text, need := file.Text, NeedsOutline
	if mayNameAttribute(text, file.Mentions()) && strings.Contains(text, "Attribute(") {
		return NeedsAll
	}
	if project == nil {
		return need
	}
	mayMatch := func(css string) bool { return mayMatch(css, text) }
	hasExpiredToken := sync.OnceValue(func() bool { return origintrial.MayHaveExpired([]byte(text[:min(len(text), origintrial.Reach)])) })
	sources, imports := scriptsIn(file)
	for _, specifier := range imports {
		// It may be a wrapper, or lead to one.
		if one := likelyTargetOf(project, file.Path, specifier).small; one != nil && !IsBundle(one.file) {
			need = NeedsScripts
		}
	}
	for _, src := range sources {
		target := likelyTargetOf(project, file.Path, src)
		if target.isLarge && !hasExpiredToken() {
			continue
		}
		switch one := target.load(project); {
		case one == nil:
		case slices.ContainsFunc(one.changed, mayMatch), one.registers && hasExpiredToken(), ascii.ContainsAnyOf(text, one.wrappers...):
			return NeedsAll
		case slices.ContainsFunc(one.silenced, mayMatch):
			need = NeedsScripts
		}
	}
	return need
}

// scriptsIn returns the src of what looks like a script's tag in a page, and the specifiers of what looks like an import.
// It searches for the files' extensions, since "j" is rare enough to make that four times as fast as a search for the tags.
func scriptsIn(file *source.File) (sources, imports []string) {
	text, extensions := file.Text, []string{"js"}
	// Only a bundler's source page loads TypeScript, and such a page is short.
	const longestSource = 32 << 10
	if len(text) <= longestSource {
		extensions = append(extensions, ".ts")
	}
	for _, extension := range extensions {
		for done := 0; done >= 0; {
			at := ascii.Index(text, done, extension)
			if at < 0 {
				break
			}
			end := at + len(extension)
			if specifier := importEndingAt(text, end); specifier != "" {
				imports = append(imports, specifier)
			}
			start := strings.LastIndexByte(text[done:at], '<')
			if start < 0 || !ascii.HasPrefixFold(text[done+start:], "<script") {
				done = end
				continue
			}
			done = html.ReadTag(text, done+start, func(attr html.AttrPlace) {
				if strings.EqualFold(file.Slice(attr.Name), "src") {
					sources = append(sources, stdhtml.UnescapeString(file.Slice(attr.Value)))
				}
			})
		}
	}
	return sources, imports
}

// importEndingAt returns the specifier in from "…" or import("…") whose closing quote is at an offset, or "".
func importEndingAt(text string, end int) string {
	const longest = 256
	if !ascii.HasAnyPrefix(text[end:], `"`, "'") {
		return ""
	}
	near := text[max(end-longest, 0):end]
	open := strings.LastIndexByte(near, text[end])
	if open < 0 || !ascii.HasAnySuffix(near[:open], "from ", "from", "import(") {
		return ""
	}
	return near[open+1:]
}

// mayMatch reports whether a page's text has each id and class that a selector starts by asking for.
func mayMatch(css, text string) bool {
	if id, isID := strings.CutPrefix(css, `[id="`); isID {
		return strings.Contains(text, strings.TrimSuffix(id, `"]`))
	}
	plain := css[:ascii.Skip(css, 0, ascii.Letters+ascii.Digits+"-_#. >")]
	if strings.Contains(css, ",") {
		return true
	}
	for word := range strings.FieldsFuncSeq(plain, func(r rune) bool { return strings.ContainsRune(" >", r) }) {
		if _, names, found := strings.Cut(strings.ReplaceAll(word, "#", "."), "."); found &&
			slices.ContainsFunc(strings.Split(names, "."), func(name string) bool { return !strings.Contains(text, name) }) {
			return false
		}
	}
	return true
}
