// Package jsx reads JavaScript and TypeScript files: the markup in their JSX, as
// the framework would render it, and the tools that their code registers.
package jsx

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/page"
	"github.com/toolform/toolform/internal/syntax/script"
)

// Read adds what a file of code declares, and returns its program. It parses a bundle only if its words show
// that it may bear on WebMCP. It is an error if it can't be parsed and may hold a tool.
// everyForm asks for the forms that aren't tools too, and always for a parse whatever its words.
func Read(document *dom.Document, parse func() (*js.Program, error), everyForm, always bool) ([]script.Program, error) {
	file := document.File
	mayDeclare, hasMarkup := false, false
	if modules.DialectsOf(file.Name)[0]&js.JSX != 0 {
		mayDeclare, hasMarkup = scan(file)
		// Any component in a source may be a wrapper. A bundle has no JSX left.
		hasMarkup = hasMarkup || everyForm && strings.Contains(file.Text, "<form") || !file.IsMinified()
	}
	if !always && !hasMarkup && file.IsMinified() && !mention.OfAPI(file.Text) && !mention.OfRegistering(file.Text) {
		return nil, nil
	}
	program, err := parse()
	switch {
	case err == nil:
		return read(document, page.WithGlobals(document.Project, program), hasMarkup, everyForm)
	case mayDeclare || mention.OfRegisterTool(file.Text):
		return nil, err
	}
	document.Unfollowed = modules.ImportsIn(document.Project, file)
	return nil, nil
}

func read(document *dom.Document, program *js.Program, hasMarkup, isWhole bool) ([]script.Program, error) {
	programs, evaluator := []script.Program{{Program: program, Holder: document.Root}}, modules.Evaluator(document.Project, program)
	if hasToolAttributes(program) {
		document.Offers = modules.Offers(program)
	}
	var err error
	if script.Read(document, evaluator, programs...); hasMarkup {
		err = addMarkup(document, program, evaluator, frameworksOf(program), isWhole)
	}
	document.Offers = append(document.Offers, modules.Renamed(evaluator, program)...)
	return programs, err
}

// hasToolAttributes reports whether a module has an object with a form's toolname, which a form elsewhere may spread,
// or sets that on an element, which a form elsewhere may give it.
func hasToolAttributes(program *js.Program) bool {
	return len(program.Exports) > 0 && strings.Contains(program.File.Text, "toolname") &&
		program.Root.Has(func(n *js.Node) bool {
			return n.Is(js.Property, "toolname") || n.Is(js.Member, "toolname") || n.CalleeName() == "setAttribute" && n.Kid(1).Is(js.String, "toolname")
		})
}

// ReadMDX is [Read] for an MDX file. samples are the places of its code samples, in order.
func ReadMDX(document *dom.Document, samples []source.Span) ([]script.Program, error) {
	program, err := js.ParseMDX(script.Source(document.File, source.Span{End: len(document.File.Text)}, samples))
	if err != nil {
		return nil, err
	}
	programs, err := read(document, program, true, true)
	markRewrittenText(document.Root)
	return programs, err
}

// markRewrittenText makes unknown the text of each label and option that Markdown or a typographer may rewrite.
func markRewrittenText(root *dom.Node) {
	for n := range root.All() {
		if !n.Is("label") && !n.Is("option") {
			continue
		}
		text, _ := n.TextContent(func(below *dom.Node) bool { return below.Is("select") || below.Is("textarea") })
		if text = strings.TrimSpace(text); strings.ContainsAny(text, "\n*_[`~\\'\"") ||
			ascii.ContainsAnyOf(text, "--", "...") || ascii.HasAnyPrefix(text, "#", "- ") {
			n.Append(&dom.Node{Kind: dom.TextHole, Span: n.Span, Branch: n.Branch})
		}
	}
}

// AddScriptMarkup adds the JSX in the scripts of a Vue component.
func AddScriptMarkup(document *dom.Document, programs []script.Program) error {
	for _, one := range programs {
		if strings.HasSuffix(one.Holder.Literal("lang"), "sx") {
			if err := addMarkup(document, one.Program, modules.Evaluator(document.Project, one.Program), notReact, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// addMarkup adds a program's JSX. Without isWhole, it leaves out the plain content around the forms.
func addMarkup(document *dom.Document, program *js.Program, evaluator *js.Evaluator, frameworks framework, isWhole bool) error {
	b := newBuilder(evaluator, document, frameworks, &memo.Map[*js.Node, *dom.Node]{})
	b.skipsContent = !isWhole && len(program.Comments) == 0 // A suppression is aimed at whatever element follows it.
	if b.addViews(program); b.tooDeep != nil {
		return document.File.Errorf(b.tooDeep.Span.Start, "elements are nested deeper than the limit of %d", dom.MaxDepth)
	}
	b.noteHandedOn(program)
	document.Freeze(slices.Collect(maps.Keys(b.shared)))
	if b.hasWrapper {
		document.Offers = modules.Offers(program)
	}
	for _, module := range b.rendered {
		script.AddComments(document.Root, module)
	}
	return nil
}

// scan reports whether a file may declare a tool form, and whether its markup is worth reading at all.
// In code, toolName is mostly someone else's word, so it counts only as an attribute beside a form.
func scan(file *source.File) (mayDeclare, worthReading bool) {
	text := file.Text
	hasForm := strings.Contains(text, "<form")
	for _, at := range file.Mentions() {
		rest := text[at:]
		after := strings.TrimLeft(rest[:min(len(rest), 64)], ascii.Letters+"-_")
		word := rest[:min(len(rest), 64)-len(after)]
		isAttribute := strings.HasPrefix(after, "=") && at > 0 && strings.ContainsRune(" \t\r\n\"'}-", rune(text[at-1]))
		switch {
		case (word == "toolname" || word == "tooldescription") && (hasForm || isAttribute),
			hasForm && isAttribute && strings.EqualFold(word, "tooldescription"):
			return true, true
		case hasForm && (isAttribute || strings.HasPrefix(word, "toolform-") || at > 0 && text[at-1] == ':'),
			isAttribute && strings.HasPrefix(word, "toolp"), strings.HasPrefix(rest, "tools *"):
			worthReading = true
		}
	}
	return false, worthReading
}

// view is one piece of JSX that isn't known to be rendered with any other: what a component returns, mostly.
type view struct {
	code *js.Node
	host *dom.Node
}

// addViews gives each view a tree of its own, so that ids and labels stay within it.
func (b *builder) addViews(program *js.Program) {
	var views []view
	program.Root.Walk(func(n *js.Node) bool {
		if n.Kind != js.Element || b.taken[n] {
			return true
		} else if b.skipsContent && isPlainContent(n, 0) {
			return false
		}
		host := &dom.Node{Kind: dom.Script, Parent: b.document.Root}
		host.Shadow = &dom.Node{Parent: host}
		at := place{parent: host.Shadow, branch: &dom.Branch{Apart: true}}
		b.addElement(elementOf(n, b.Top), at)
		// The rest of the page, which may have any id.
		at.add(&dom.Node{Kind: dom.MarkupHole})
		views, b.hasWrapper = append(views, view{n, host}), b.hasWrapper || host.IsWrapper()
		b.taken[n] = false
		return true
	})
	// Markup in a variable may since have been found inside other markup.
	views = slices.DeleteFunc(views, func(v view) bool { return b.taken[v.code] })
	for _, v := range views {
		b.document.Root.Append(v.host)
		b.leaveModels(v.host)
	}
	b.keepFactsOf(views)
	markRemoteControls(views)
}

// keepFactsOf gives the document what was noted in these views.
func (b *builder) keepFactsOf(views []view) {
	kept := map[*dom.Node]bool{}
	for _, v := range views {
		for node := range v.host.All() {
			kept[node] = true
		}
	}
	dropped := slices.DeleteFunc(b.noted.Dropped, func(d dom.DroppedAttr) bool { return !kept[d.Element] })
	handlers := slices.DeleteFunc(b.noted.Handlers, func(h dom.Handler) bool { return !kept[h.Form] })
	facts := &b.document.Scripts
	facts.Dropped, facts.Handlers = append(facts.Dropped, dropped...), append(facts.Handlers, handlers...)
}

// markRemoteControls opens each form that something in another view names as its own.
func markRemoteControls(views []view) {
	type claim struct {
		host *dom.Node
		span source.Span
	}
	claims := map[string][]claim{}
	for _, v := range views {
		for node := range v.host.All() {
			if id := node.Literal("form"); id != "" && (len(claims[id]) == 0 || claims[id][0].host != v.host) {
				claims[id] = append(claims[id], claim{v.host, node.Span})
			}
		}
	}
	for _, v := range views {
		for node := range v.host.All() {
			others := claims[node.Literal("id")]
			if i := slices.IndexFunc(others, func(c claim) bool { return c.host != v.host }); i >= 0 && node.Is("form") {
				node.Append(&dom.Node{Kind: dom.MarkupHole, Span: others[i].span, Branch: node.Branch})
			}
		}
	}
}
