package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/nearest"
	"github.com/toolform/toolform/webmcp"
)

var removedAPI = &Rule{
	Name: "removed-api", Category: Page, Severity: Error, Fix: UnsafeFix,
	Summary: "The page uses a part of WebMCP that the browser doesn't have",
	Fires: "A script uses only `navigator.modelContext`, which is undefined, or tests for it before it uses `document.modelContext`; " +
		"calls `provideContext`, `clearContext` or `unregisterTool`; or listens for an event other than `toolchange`, `toolactivated` " +
		"and `toolcancel`, or for those on the window. A style misspells `:tool-form-active` or `:tool-submit-active`. " +
		"Also a hook whose library uses only `navigator.modelContext`. " +
		"For scripts it is a note where the file names a polyfill or defines the API itself. " +
		"The fix writes `document`, or the nearest name that exists.",
	Quiet:  "A fallback to `navigator.modelContext` in a file that also tries `document.modelContext`; methods that are tested for first.",
	Faulty: strings.Replace(orderTool(executesOrders, ""), "document", "navigator", 1),
	Sound:  orderTool(executesOrders, ""),
	check: func(p *pass) {
		p.checkAPIUses()
		p.reportFaults(webmcp.RemovedAPI)
		p.checkPseudoClasses()
	},
}

func (p *pass) checkAPIUses() {
	scripts := p.page.Document.Scripts
	var atMost Severity
	if scripts.Polyfilled {
		atMost = Note
	}
	triesDocument := slices.ContainsFunc(scripts.Uses, func(use dom.Use) bool { return use.Kind == dom.DocumentAPI })
	onContext := map[string]bool{}
	for _, use := range scripts.Uses {
		onContext[use.Name] = onContext[use.Name] || use.Kind == dom.Listener
	}
	var onNavigator []instance
	var first *dom.Node
	for _, use := range scripts.Uses {
		found := problem{node: use.Node, atMost: atMost}
		switch {
		case use.Kind == dom.NavigatorGuard, use.Kind == dom.NavigatorAPI && !triesDocument:
			// One suppression, at the first use, covers them all.
			first = cmp.Or(first, use.Node)
			onNavigator = append(onNavigator, instance{node: first, span: use.Node.Span, atMost: atMost, edits: replaceWord(use.Word, "document")})
		case use.OnNavigator && triesDocument:
		case use.Kind == dom.MethodCall:
			found.message = "modelContext has no " + use.Name + "(), so this call throws"
			found.help = "pass { signal } to registerTool, and abort the signal to remove the tool"
			if use.Name == "provideContext" {
				found.help = "call document.modelContext.registerTool() for each tool"
			}
			p.report(found)
		case use.Kind == dom.WindowListener && !onContext[use.Name]:
			found.message = "the event " + quote(use.Name) + " never fires on the window or the document"
			found.help = "listen on document.modelContext, for toolactivated or toolcancel"
			p.report(found)
		case use.Kind == dom.Listener:
			p.checkEvent(use, found, onContext)
		}
	}
	// Half a fix would leave a test and a use that disagree.
	if slices.ContainsFunc(onNavigator, func(one instance) bool { return one.edits == nil }) {
		for i := range onNavigator {
			onNavigator[i].edits = nil
		}
	}
	p.reportGroup(group{
		instances: onNavigator, help: "use document.modelContext", fixTitle: "Use document.modelContext", fixIsWhole: true,
		message: func([]string) string { return "navigator.modelContext is undefined, so what depends on it never runs" },
	})
}

func (p *pass) checkEvent(use dom.Use, found problem, listened map[string]bool) {
	events := []string{"toolchange", "toolactivated", "toolcancel"}
	meant, edits := nearest.Name(use.Name, events)
	isNear := edits <= 3
	// Beside a listener for the right name, it is there for other browsers.
	if use.Name == meant || isNear && listened[meant] {
		return
	}
	found.message, found.help = "modelContext never fires the event "+quote(use.Name), "its events are "+listed(events)
	if isNear {
		found.help = "listen for " + meant
		// The call that removes the listener would keep the old name.
		if !p.page.Document.Scripts.RemovesListeners {
			found.fix = newFix("Listen for "+meant, replaceWord(use.Word, meant)...)
		}
	}
	p.report(found)
}

func replaceWord(word source.Span, text string) []source.Edit {
	return editIf(word.End > 0, source.Edit{Span: word, Text: text})
}

// checkPseudoClasses looks in the page's style elements for near misses of WebMCP's two selectors.
func (p *pass) checkPseudoClasses() {
	for style := range p.elements("style") {
		if style.Span.End == 0 || source.IsElsewhere(style.Span) {
			continue
		}
		text := p.fileText()
		// A style sheet has no tags, so the next "<" ends it.
		sheet, _, _ := strings.Cut(text[style.Span.End:], "<")
		text = text[:style.Span.End+len(sheet)]
		for at := ascii.Index(text, style.Span.End, ":tool"); at >= 0; at = ascii.Index(text, at+1, ":tool") {
			word := source.Span{Start: at, End: ascii.Skip(text, at+1, ascii.Letters+"-_")}
			if text[at-1] == ':' {
				word.Start--
			}
			p.checkPseudoClass(style, word)
		}
	}
}

func (p *pass) checkPseudoClass(style *dom.Node, word source.Span) {
	written := dom.Lower(p.source(word))
	meant, edits := nearest.Name(written, []string{":tool-form-active", ":tool-submit-active"})
	if edits == 0 || edits > 3 && written != ":tool-active" {
		return
	}
	p.report(problem{
		node: style, span: source.Span{Start: word.Start + strings.LastIndexByte(written, ':'), End: word.End},
		message: "the browser has no selector " + quote(written) + ", so it drops the whole rule",
		help:    "write " + meant, fix: newFix("Write "+meant, source.Edit{Span: word, Text: meant}),
	})
}
