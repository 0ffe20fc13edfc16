package cli

import (
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/lint"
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
			s.selector, in.wholePage = &selector, true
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
	in.linting = s.findings
	project, err := in.loadProject()
	if err != nil {
		return report.Tools{}, coverage{}, err
	}
	catalog, site := report.NewCatalog(), project.Linter.NewSite()
	in.site = site
	note := func(findings iter.Seq[lint.Finding]) {
		for finding := range findings {
			// The report lists what wasn't read apart from the findings.
			if finding.Severity >= lint.Warning && finding.Rule != "unread-tool" {
				catalog.AddFinding(finding)
			}
		}
	}
	read, err := in.eachPage(cmd, paths, func(page *compiler.Page) error {
		s.addTools(catalog, page, project.Linter)
		if s.findings {
			note(slices.Values(site.Check(page)))
		} else {
			site.Survey(page)
		}
		return nil
	})
	if s.findings {
		note(site.Compare)
	}
	result := catalog.Tools()
	result.Files, result.Failures, result.Version = read.files, read.failures, version()
	result.Unread = slices.DeleteFunc(site.Coverage().Unread, func(unread lint.UnreadTool) bool {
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

func (s survey) addTools(catalog *report.Catalog, page *compiler.Page, linter *lint.Linter) {
	if len(page.Tools)+len(page.OmittedForms) == 0 {
		return
	}
	var selected dom.Selection
	if s.selector != nil {
		selected = page.Document.Select(*s.selector)
	}
	wanted := func(name string, node *compiler.Node) bool {
		return (len(s.names) == 0 || slices.Contains(s.names, name)) && (s.selector == nil || selected.Holds(node))
	}
	for _, tool := range page.Tools {
		if wanted(tool.Name, tool.Node) {
			entry := report.NewTool(page, tool)
			if s.personalData {
				entry.PersonalData = linter.DataClasses(tool)
			}
			catalog.Add(entry)
		}
	}
	for _, form := range page.OmittedForms {
		if wanted(form.Name, form.Node) {
			catalog.AddOmitted(report.NewOmittedForm(page, form))
		}
	}
}
