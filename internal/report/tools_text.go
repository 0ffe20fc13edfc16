package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/schema"
)

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", Printable(p.File), p.Line, p.Column) }

func writeToolsText(out io.Writer, result Tools, style Style) error {
	for _, tool := range result.Tools {
		if _, err := io.WriteString(out, toolText(tool, style)); err != nil {
			return err
		}
	}
	for _, form := range result.OmittedForms {
		if _, err := fmt.Fprintf(out, "%s  %s\n  %s %s\n\n", style.Paint(Printable(cmp.Or(form.Name, "(no name)")), color.Bold),
			style.Paint(form.String(), color.Faint), style.Paint("not a tool:", color.FgRed), form.Reason.Explain()); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "%s in %s.\n", Count(len(result.Tools), "tool"), Count(result.Files, "file"))
	return err
}

func toolText(tool Tool, style Style) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s  %s  %s\n", style.Paint(Printable(tool.Name), color.Bold, color.FgCyan),
		style.Paint(tool.String(), color.Faint), submitter(tool, style))
	if tool.Title != "" {
		fmt.Fprintf(&text, "  title: %s\n", Printable(tool.Title))
	}
	fmt.Fprintf(&text, "  %s\n", Printable(cmp.Or(tool.Description, "(no description)")))
	if tool.Syntax != "" {
		fmt.Fprintf(&text, "  read as a %s template\n", tool.Syntax)
	}

	required := map[schema.Value]bool{}
	for _, name := range tool.InputSchema.Array("required") {
		if name, ok := name.(schema.String); ok {
			required[name] = true
		}
	}
	properties := tool.InputSchema.Object("properties")
	if len(properties) == 0 && tool.Complete {
		text.WriteString("    (no parameters)\n")
	}
	for _, member := range properties {
		property, _ := member.Value.(schema.Object)
		fmt.Fprintf(&text, "    %s  %s", style.Paint(Printable(cmp.Or(member.Key, `""`)), color.Bold), Printable(DescribeType(property)))
		if required[schema.String(member.Key)] {
			text.WriteString("  " + style.Paint("required", color.FgMagenta))
		}
		if description := property.Text("description"); description != "" {
			text.WriteString("\n      " + style.Paint(Printable(description), color.Faint))
		}
		text.WriteString("\n")
	}

	for _, control := range tool.LeftOut {
		fmt.Fprintf(&text, "  %s %s (%s, line %d): %s\n", style.Paint("left out:", color.FgYellow),
			Printable(cmp.Or(control.Name, "a control")), cmp.Or(control.Type, "input"), control.Line, control.Reason.Explain())
	}
	for _, unknown := range tool.Unknown {
		part := unknown.Part
		if unknown.Parameter != nil {
			part += fmt.Sprintf(" of %q", *unknown.Parameter)
		}
		fmt.Fprintf(&text, "  %s %s (line %d): %s\n", style.Paint("unknown:", color.FgBlue), Printable(part), unknown.Line, Printable(unknown.Reason))
	}
	return text.String() + "\n"
}

func submitter(tool Tool, style Style) string {
	for _, unknown := range tool.Unknown {
		if unknown.Part == compiler.PartAutosubmit.String() {
			return style.Paint("unknown who submits", color.FgBlue)
		}
	}
	switch {
	case tool.Kind == compiler.ScriptTool:
		return style.Paint("a script runs", color.FgYellow)
	case tool.Autosubmit:
		return style.Paint("the agent submits", color.FgYellow)
	}
	return style.Paint("the user submits", color.FgGreen)
}

// DescribeType returns a property's type and constraints in a few words.
func DescribeType(property schema.Object) string {
	const mostChoices = 12
	parts := []string{cmp.Or(property.Text("type"), "unknown type")}
	if items := property.Object("items"); items != nil {
		parts[0] += " of " + DescribeType(items)
	}
	if choices, ok := property.Get("enum").(schema.Array); ok {
		var shown []string
		for _, choice := range choices[:min(len(choices), mostChoices)] {
			shown = append(shown, schema.Format(choice))
		}
		if len(choices) > mostChoices {
			shown = append(shown, fmt.Sprintf("… (%d in all)", len(choices)))
		}
		parts[0] += ": " + cmp.Or(strings.Join(shown, " | "), "no choices")
	}
	for _, key := range []string{"format", "minimum", "maximum", "multipleOf", "minLength", "maxLength", "pattern"} {
		if value := property.Get(key); value != nil {
			parts = append(parts, key+" "+cmp.Or(property.Text(key), schema.Format(value)))
		}
	}
	return strings.Join(parts, ", ")
}
