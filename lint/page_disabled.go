package lint

import (
	"slices"
	"strings"
	"time"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/origintrial"
	"github.com/toolform/toolform/webmcp"
)

var toolsDisabled = &Rule{
	Name: "tools-disabled", Category: Page, Severity: Error,
	Summary: "The page declares tools and switches WebMCP off",
	Fires: "A response header turns the API off: a `Permissions-Policy` whose `tools` leaves out the page, `Origin-Agent-Cluster: ?0`, " +
		"or a CSP `sandbox` without `allow-scripts`. Headers are seen with a URL or `--browser`. A frame with tools in its `srcdoc` " +
		"is sandboxed without `allow-scripts`, or with neither `allow-same-origin` nor `allow=\"tools\"`. " +
		"A warning where the page's WebMCP origin-trial tokens have all expired.",
	Quiet:  "Pages with no tools, of their own or in a script that they load; those headers written as `<meta http-equiv>`, which the browser ignores.",
	Faulty: `<iframe sandbox="allow-forms" srcdoc="<form toolname='search' tooldescription='Search the help articles.'><button>Search</button></form>"></iframe>`,
	mend:   []string{` sandbox="allow-forms"`, ""},
	check: func(p *pass) {
		p.checkFrames()
		tools := p.declaredTools()
		if len(tools) == 0 {
			if loader := p.page.Document.Scripts.Loader; loader != nil {
				p.checkTrialTokens(loader)
			}
			return
		}
		first := slices.MinFunc(tools, func(a, b *compile.Tool) int { return a.Node.Span.Start - b.Node.Span.Start })
		cause, help := disablingHeader(p.page.Document.Headers)
		isOff := func(omitted compile.OmittedForm) bool { return omitted.Reason == webmcp.SwitchedOff }
		if cause == "" && slices.ContainsFunc(p.page.OmittedForms, isOff) {
			cause = "the browser has WebMCP switched off in this document"
			help = "serve the page over HTTPS; for a frame, check its sandbox and allow attributes"
		}
		if cause != "" {
			p.report(problem{node: first.Node, message: "none of the page's tools registers: " + cause, help: help})
		}
		p.checkTrialTokens(first.Node)
	},
}

func (p *pass) checkFrames() {
	for frame := range p.elements("iframe") {
		if content := frame.Literal("srcdoc"); !strings.Contains(dom.Lower(content), "toolname") && !mention.OfRegisterTool(content) {
			continue
		}
		found := problem{node: frame}
		sandbox, unknown := frame.Value("sandbox")
		flags := strings.Fields(dom.Lower(sandbox))
		policy, unknownPolicy := frame.Value("allow")
		allowed, named := directive(policy, "tools")
		// A sandbox gives the frame an origin of its own, which the page must then allow.
		allowsOwnOrigin := unknownPolicy != nil || named && (allowed == "" || ascii.ContainsAnyOf(allowed, "*", "'src'"))
		switch isSandboxed := frame.Attr("sandbox") != nil && unknown == nil; {
		case isSandboxed && !slices.Contains(flags, "allow-scripts"):
			found.span, found.message = frame.AttrSpan("sandbox"), "none of the frame's tools registers: it is sandboxed"
			found.help = `add allow-scripts to sandbox and write allow="tools", or move the tools out of the frame`
		case isSandboxed && !slices.Contains(flags, "allow-same-origin") && !allowsOwnOrigin:
			found.span, found.message = frame.AttrSpan("sandbox"), "none of the frame's tools registers: it is sandboxed"
			found.help = `write allow="tools", or move the tools out of the frame`
		case allowed == "'none'":
			found.span, found.message = frame.AttrSpan("allow"), "none of the frame's tools registers: allow forbids them"
			found.help = "remove tools 'none'"
		default:
			continue
		}
		p.report(found)
	}
}

// directive returns the words after a name in a list such as "camera *; tools 'self'", and whether the name is there.
func directive(list, name string) (string, bool) {
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' || r == ',' }) {
		if words := strings.Fields(dom.Lower(entry)); len(words) > 0 && words[0] == name {
			return strings.Join(words[1:], " "), true
		}
	}
	return "", false
}

// allowlist returns the origins that an allow attribute or a Feature-Policy gives tools to.
func allowlist(policy string) string {
	origins, _ := directive(policy, "tools")
	return origins
}

// disablingHeader says which header, if any, surely switches WebMCP off, and what to do.
func disablingHeader(headers map[string][]string) (cause, help string) {
	header := func(name string) string { return strings.TrimSpace(strings.Join(headers[name], ",")) }
	allowed, named := policyForTools(header("Permissions-Policy"))
	legacy := allowlist(header("Feature-Policy"))
	switch {
	case named && !allowed:
		return "its Permissions-Policy header doesn't allow tools", "write tools=(self) in the header"
	case !named && legacy == "'none'":
		return "its Feature-Policy header doesn't allow tools", "write tools 'self' in the header"
	case header("Origin-Agent-Cluster") == "?0":
		return "the header Origin-Agent-Cluster: ?0 gives up origin isolation", "remove the header, and stop setting document.domain"
	}
	for policy := range strings.SplitSeq(header("Content-Security-Policy"), ",") {
		if flags, sandboxed := directive(policy, "sandbox"); sandboxed && !slices.Contains(strings.Fields(flags), "allow-scripts") {
			return "its Content-Security-Policy header sandboxes it", "add allow-scripts and allow-forms to sandbox, or remove it"
		}
	}
	return "", ""
}

// policyForTools reads a Permissions-Policy. An origin in quotes may be the page's own, so it counts as allowing.
func policyForTools(policy string) (allowed, named bool) {
	for member := range strings.SplitSeq(policy, ",") {
		member, _, _ = strings.Cut(strings.TrimSpace(member), ";")
		key, value, _ := strings.Cut(member, "=")
		// The browser ignores the whole of a header that is malformed.
		if strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789-_.*") != "" || strings.Contains(value, "'") {
			return false, false
		}
		if key == "tools" {
			named = true
			allowed = strings.ContainsAny(value, `*"`) || slices.Contains(strings.Fields(strings.Trim(value, "()")), "self")
		}
	}
	return allowed, named
}

// checkTrialTokens reports the page's newest WebMCP token if even that has expired.
func (p *pass) checkTrialTokens(firstTool *dom.Node) {
	var newest time.Time
	found := problem{atMost: Warning, help: "renew the token, or remove it if the browsers that you support need none"}
	consider := func(token string, node *dom.Node) {
		if expiry := origintrial.Expiry(token); expiry.After(newest) {
			newest, found.node = expiry, node
		}
	}
	for _, header := range p.page.Document.Headers["Origin-Trial"] {
		for token := range strings.SplitSeq(header, ",") {
			consider(token, firstTool)
		}
	}
	for meta := range p.elements("meta") {
		if keyword(meta, "http-equiv") == "origin-trial" {
			token, unknown := meta.Value("content")
			if unknown != nil {
				return
			}
			consider(token, meta)
		}
	}
	if found.node != nil && newest.Before(time.Now()) {
		found.message = "the page's WebMCP origin-trial token expired on " + newest.UTC().Format(time.DateOnly)
		found.notes = []string{"a browser that needs the token has no WebMCP on this page"}
		p.report(found)
	}
}
