package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/report"
)

func reviewCommands() []*cobra.Command { return []*cobra.Command{newSchemaCommand()} }

func newSchemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema [PATH...]",
		Short: "Print the tools that the browser would register",
		Example: `  toolform schema dist
  toolform schema --format json --tool book_table index.html
  toolform schema --select 'main form' index.html`,
	}
	in := addInputFlags(cmd)
	out := addOutputFlags(cmd, report.ToolFormats())
	names := cmd.Flags().StringSlice("tool", nil, "show only the tool with this `name` (may be repeated)")
	css := cmd.Flags().String("select", "", "show only the forms that match this CSS `selector` or lie inside a match")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		filter := toolFilter{names: *names}
		if *css != "" {
			selector, err := dom.ParseSelector(*css)
			if err != nil {
				return err
			}
			filter.selector, in.wholePage = &selector, true
		}
		pages, read, err := collect(cmd, in, paths, filter.extract)
		if err != nil {
			return err
		}
		result := report.Tools{Files: read.files, Failures: read.failures}
		for _, page := range pages {
			result.Tools = append(result.Tools, page.Tools...)
			result.OmittedForms = append(result.OmittedForms, page.OmittedForms...)
		}
		for _, name := range *names {
			if !slices.ContainsFunc(result.Tools, func(tool report.Tool) bool { return tool.Name == name }) {
				complain(cmd.ErrOrStderr(), fmt.Sprintf("no tool is named %q", name))
			}
		}
		if err := out.write(cmd, result); err != nil {
			return err
		}
		return read.verdict(false)
	}
	return cmd
}

// toolFilter narrows a page's tools by name and by selector.
type toolFilter struct {
	names    []string
	selector *dom.Selector
}

func (f toolFilter) extract(page *compiler.Page) []report.Tools {
	if len(page.Tools)+len(page.OmittedForms) == 0 {
		return nil
	}
	var selected dom.Selection
	if f.selector != nil {
		selected = page.Document.Select(*f.selector)
	}
	wanted := func(name string, node *compiler.Node) bool {
		return (len(f.names) == 0 || slices.Contains(f.names, name)) && (f.selector == nil || selected.Holds(node))
	}
	var found report.Tools
	for _, tool := range page.Tools {
		if wanted(tool.Name, tool.Node) {
			found.Tools = append(found.Tools, report.NewTool(page, tool))
		}
	}
	for _, form := range page.OmittedForms {
		if wanted(form.Name, form.Node) {
			found.OmittedForms = append(found.OmittedForms, report.OmittedForm{Place: report.PlaceOf(page, form.Node), Name: form.Name, Reason: form.Reason})
		}
	}
	return []report.Tools{found}
}
