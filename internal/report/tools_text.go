package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/toolform/toolform/webmcp"
)

func writeToolsText(out io.Writer, result Tools, style Style) error {
	for _, entry := range result.Entries {
		if _, err := io.WriteString(out, entryText(entry, style)); err != nil {
			return err
		}
	}
	var text strings.Builder
	for _, form := range result.NotTools {
		fmt.Fprintf(&text, "%s  %s\n%s  %s %s\n\n", style.Paint(Printable(cmp.Or(form.Name, "(no name)")), color.Bold),
			style.Paint(form.places()[0].String(), color.Faint), otherPlacesText(form.places(), style),
			style.Paint("not a tool:", color.FgRed), form.Reason.Explain())
	}
	for _, unread := range result.Unread {
		fmt.Fprintf(&text, "%s  %s\n  %s %s\n\n", style.Paint(Printable(cmp.Or(unread.Name, "(unknown name)")), color.Bold),
			style.Paint(placeOf(unread.Location).String(), color.Faint), style.Paint("not read:", color.FgBlue), Printable(unread.Reason))
	}
	text.WriteString(result.coverage())
	if !result.IsComplete() {
		text.WriteString(" The lines above say why; --browser on the built pages sees all.")
	}
	_, err := fmt.Fprintln(out, text.String())
	return err
}

func otherPlacesText(places []Place, style Style) string {
	if len(places) == 1 {
		return ""
	}
	return "  " + style.Paint("also at "+fewPlaces(places[1:], 3, Place.String), color.Faint) + "\n"
}

func entryText(entry *Entry, style Style) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s  %s  %s", style.Paint(Printable(cmp.Or(entry.Name, "(unknown name)")), color.Bold, color.FgCyan),
		style.Paint(placeOf(entry.Location).String(), color.Faint), style.Paint(string(SubmitterOf(entry.Tool)), submitterColor(SubmitterOf(entry.Tool))))
	if entry.Variants > 1 {
		fmt.Fprintf(&text, "  (%s)", entry.variantWords())
	}
	text.WriteString("\n" + otherPlacesText(entry.places(), style))
	if syntax := entry.Occurrences[0].Syntax; syntax != "" {
		fmt.Fprintf(&text, "  %s\n", style.Paint("read as a "+syntax+" template", color.Faint))
	}
	if entry.Title != "" {
		fmt.Fprintf(&text, "  title: %s\n", prose(entry.Title))
	}
	fmt.Fprintf(&text, "  %s\n", cmp.Or(prose(entry.Description), "(no description)"))
	for _, clause := range declarations(entry.Tool) {
		fmt.Fprintf(&text, "  %s\n", style.Paint(Printable(clause), color.Faint))
	}
	text.WriteString(parametersText(entry.Tool, style))

	for _, omission := range entry.Omissions {
		fmt.Fprintf(&text, "  %s %s (%s): %s\n", style.Paint("left out:", color.FgYellow),
			Printable(cmp.Or(omission.Control.Key, "a control")), entry.whereIs(omission.Control), omission.Reason.Explain())
	}
	for _, unknown := range entry.Unknowns {
		fmt.Fprintf(&text, "  %s %s (line %d): %s\n", style.Paint("unknown:", color.FgBlue), Printable(subjectOf(unknown)), unknown.Line, Printable(unknown.Reason))
	}
	return text.String() + "\n"
}

func parametersText(tool *webmcp.Tool, style Style) string {
	rows := parameterRows(tool)
	if len(rows) == 0 {
		return "    (" + noParameters(tool) + ")\n"
	}
	// One long name shouldn't push every type to the right.
	const widestColumn = 24
	column := 0
	for _, row := range rows {
		if width := runewidth.StringWidth(Printable(row.name())); width <= widestColumn {
			column = max(column, width)
		}
	}
	var text strings.Builder
	for _, row := range rows {
		name := Printable(row.name())
		fmt.Fprintf(&text, "    %s%*s  %s", style.Paint(name, color.Bold), max(column-runewidth.StringWidth(name), 0), "", Printable(row.typeWords()))
		if need := row.need(); need != "optional" {
			text.WriteString("  " + style.Paint(need, color.FgMagenta))
		}
		if row.data != "" {
			text.WriteString("  " + style.Paint("[personal data: "+row.data+"]", color.FgYellow))
		}
		if row.description != "" {
			fmt.Fprintf(&text, "\n    %*s  %s", column, "", style.Paint(Printable(row.description), color.Faint))
		}
		text.WriteString("\n")
	}
	return text.String()
}

func submitterColor(submitter Submitter) color.Attribute {
	switch submitter {
	case UserSubmits:
		return color.FgGreen
	case UnknownSubmitter:
		return color.FgBlue
	default:
		return color.FgYellow
	}
}

func (e *Entry) variantWords() string { return fmt.Sprintf("variant %d of %d", e.Variant, e.Variants) }

// whereIs gives a control's type and line, and its file if that isn't the entry's first.
func (e *Entry) whereIs(control webmcp.Control) string {
	where := fmt.Sprintf("%s, line %d", cmp.Or(control.Type, "input"), control.Node.Line)
	if control.Node.File != e.File {
		where += " of " + Printable(control.Node.File)
	}
	return where
}
