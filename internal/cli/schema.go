package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

func newSchemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema [PATH...]",
		Short: "Print the tools that the browser would register",
		Example: `  toolform schema dist
  toolform schema --format json --tool book_table index.html
  toolform schema --format html --output tools.html dist
  toolform schema --select 'main form' index.html`,
	}
	out := addOutputFlags(cmd, report.ToolFormats())
	in := addInputFlags(cmd, &out.destination)
	names := cmd.Flags().StringSlice("tool", nil, "show only the tool with this `name` (may be repeated)")
	css := cmd.Flags().String("select", "", "show only the forms that match this CSS `selector` or lie inside a match")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		format := out.format.value
		s := survey{names: *names, personalData: format != "json" && format != "mcp", findings: format == "html"}
		if *css != "" {
			selector, err := dom.ParseSelector(*css)
			if err != nil {
				return err
			}
			s.selector = &selector
		}
		result, read, err := s.run(cmd, in, paths)
		if err != nil {
			return err
		}
		for _, name := range *names {
			if !slices.ContainsFunc(result.Entries, func(entry *report.Entry) bool { return entry.Name == name }) {
				complain(cmd.ErrOrStderr(), fmt.Sprintf("no tool is named %q", name))
			}
		}
		if format == "mcp" {
			for _, warning := range result.MCPWarnings() {
				complain(cmd.ErrOrStderr(), warning)
			}
		}
		if err := out.write(cmd, result); err != nil {
			return err
		}
		return read.verdict(false)
	}
	return cmd
}

// survey says which of a site's tools to gather, and what to find out about them.
type survey struct {
	// names and selector narrow the tools, unless they are nil.
	names                  []string
	selector               *dom.Selector
	personalData, findings bool
}

func (s survey) run(cmd *cobra.Command, in *input, paths []string) (report.Tools, coverage, error) {
	catalog := report.NewCatalog()
	note := func(findings []lint.Finding) {
		for _, finding := range findings {
			// The report lists what wasn't read apart from the findings.
			if finding.Severity >= lint.Warning && finding.Rule != "unread-tool" {
				catalog.AddFinding(finding)
			}
		}
	}
	task := project.Task{Tools: true, Lint: s.findings, WholePage: s.selector != nil}
	checked, read, err := in.check(cmd, paths, task, func(page project.Page) {
		if s.personalData {
			in.project.Linter.Classify(page.Page)
		}
		catalog.Add(s.narrowed(*compile.Of(page)))
		note(page.Findings)
	})
	note(checked.Findings)
	result := catalog.Tools()
	result.Files, result.Failures, result.Version = read.files, read.failures, version()
	result.Unread = slices.DeleteFunc(checked.Coverage.Unread, func(unread webmcp.Unread) bool {
		return s.names != nil && unread.Name != "" && !slices.Contains(s.names, unread.Name)
	})
	if s.names != nil || s.selector != nil {
		result.OtherFindings = nil
	}
	if err == nil {
		in.require(cmd, &read, result.IsComplete())
	}
	return result, read, err
}

// narrowed returns what a page has of the tools that are asked for.
func (s survey) narrowed(page compile.Page) webmcp.Page {
	var selected dom.Selection
	if s.selector != nil && page.Declares() {
		selected = page.Document.Select(*s.selector)
	}
	isUnwanted := func(name string, node *dom.Node) bool {
		return len(s.names) > 0 && !slices.Contains(s.names, name) || s.selector != nil && !selected.Holds(node)
	}
	page.Tools = slices.DeleteFunc(slices.Clone(page.Tools), func(tool *compile.Tool) bool { return isUnwanted(tool.Name, tool.Node) })
	page.OmittedForms = slices.DeleteFunc(slices.Clone(page.OmittedForms), func(form compile.OmittedForm) bool {
		return isUnwanted(form.Name, form.Node)
	})
	return page.Result()
}
