package lint

import (
	"fmt"

	"github.com/toolform/toolform/internal/dom"
)

var unreadTool = &Rule{
	Name: "unread-tool", Category: Page, Severity: Warning, ExampleFile: "search.js",
	Summary: "A file declares a tool that toolform can't read, so no rule has checked it",
	Fires: "A file shows that it declares a tool, and toolform can't tell which or can't read its language: a bundle, a form in an unfinished string " +
		"or made by `createElement`, a package's form with `toolName`, a library's hook, a `registerTool` whose argument is computed, " +
		"or a template such as Razor or Pug. Check the built pages with `--browser`, then exclude the file or suppress the finding. " +
		"It is a note for the tools in a frame's `srcdoc`.",
	Quiet: "Prose, comments and code samples; MCP servers; test files; a copy of a tool that the same run did read, as in a bundle beside its source.",
	Faulty: `const response = await fetch("/tools.json");
for (const tool of await response.json()) {
  document.modelContext.registerTool({ ...tool, execute: run });
}`,
	Sound: `document.modelContext.registerTool({
  name: "list_orders",
  description: "List the recent orders of the user who is signed in.",
  execute: run,
});`,
	check: func(p *pass) {
		for i := range p.seen.unread {
			one := &p.seen.unread[i]
			unread := p.page.Document.Unread[one.index]
			if p.skips(one.Name, unread.Node) {
				continue
			}
			finding := p.finding(p.unreadProblem(unread))
			// Declarations without a name are alike only if their source is.
			if one.Name == "" {
				finding.Subject = hashOf([]string{finding.Excerpt.Before, finding.Excerpt.Marked, finding.Excerpt.After})
			}
			// In a site, a later file may turn out to be its source.
			if p.site != nil {
				one.finding = &finding
			} else {
				p.findings = append(p.findings, finding)
			}
		}
	},
}

func (p *pass) unreadProblem(unread dom.Unread) problem {
	found := problem{
		tool: unread.Name, node: unread.Node, span: unread.Span,
		message: "a tool is declared here and wasn't checked: " + unread.Reason,
		help: "check the running page with --browser; then exclude this file in toolform.toml, " +
			"or add the comment \"" + ignoreDirective + " " + p.rule.Name + ": reason\"",
	}
	if unread.Name != "" {
		found.message = fmt.Sprintf("%s wasn't checked: %s", toolPhrase(unread.Name), unread.Reason)
	}
	if p.page.Document.Syntax == dom.NoReader {
		found.notes = []string{"if the file is written in a syntax that toolform reads, name that under [syntax] in toolform.toml"}
	}
	if unread.Framed {
		found.atMost = Note
	}
	return found
}
