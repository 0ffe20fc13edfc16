package report

import (
	"cmp"
	"fmt"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/toolform/toolform/webmcp"
)

func writeToolsText(out *printer, result Tools) {
	for _, entry := range result.Entries {
		writeEntryText(out, entry)
	}
	for _, form := range result.NotTools {
		out.printf("%s  %s\n%s  %s %s\n\n", out.Paint(Printable(cmp.Or(form.Name, "(no name)")), color.Bold),
			out.Paint(form.places()[0].String(), color.Faint), otherPlacesText(form.places(), out.Style),
			out.Paint("not a tool:", color.FgRed), form.Reason.Explain())
	}
	for _, unread := range result.Unread {
		out.printf("%s  %s\n  %s %s\n\n", out.Paint(Printable(cmp.Or(unread.Name, "(unknown name)")), color.Bold),
			out.Paint(placeOf(unread.Location).String(), color.Faint), out.Paint("not read:", color.FgBlue), Printable(unread.Reason))
	}
	out.print(result.coverage())
	if !result.IsComplete() {
		out.print(" The lines above say why; --browser on the built pages sees all.")
	}
	out.print("\n")
}

func otherPlacesText(places []Place, style Style) string {
	if len(places) == 1 {
		return ""
	}
	return "  " + style.Paint("also at "+fewPlaces(places[1:], 3, Place.String), color.Faint) + "\n"
}

func writeEntryText(out *printer, entry *Entry) {
	out.printf("%s  %s  %s", out.Paint(Printable(cmp.Or(entry.Name, "(unknown name)")), color.Bold, color.FgCyan),
		out.Paint(placeOf(entry.Location).String(), color.Faint), out.Paint(SubmitterOf(entry.Tool).Clause, SubmitterOf(entry.Tool).color))
	if entry.Variants > 1 {
		out.printf("  (%s)", entry.variantWords())
	}
	out.print("\n" + otherPlacesText(entry.places(), out.Style))
	if syntax := entry.Occurrences[0].Syntax; syntax != "" {
		out.printf("  %s\n", out.Paint("read as a "+syntax+" template", color.Faint))
	}
	if entry.Title != "" {
		out.printf("  title: %s\n", prose(entry.Title))
	}
	out.printf("  %s\n", cmp.Or(prose(entry.Description), "(no description)"))
	for _, clause := range declarations(entry.Tool) {
		out.printf("  %s\n", out.Paint(Printable(clause), color.Faint))
	}
	writeParametersText(out, entry.Tool)

	for _, omission := range entry.Omissions {
		out.printf("  %s %s (%s): %s\n", out.Paint("left out:", color.FgYellow),
			Printable(cmp.Or(omission.Control.Key, "a control")), entry.whereIs(omission.Control), omission.Reason.Explain())
	}
	for _, unknown := range entry.Unknowns {
		out.printf("  %s %s (%s): %s\n", out.Paint("unknown:", color.FgBlue), Printable(subjectOf(unknown)), entry.lineOf(unknown.Location), Printable(unknown.Reason))
	}
	out.print("\n")
}

func writeParametersText(out *printer, tool *webmcp.Tool) {
	rows := parameterRows(tool)
	if len(rows) == 0 {
		out.printf("    (%s)\n", noParameters(tool))
	}
	// One long name shouldn't push every type to the right.
	const widestColumn = 24
	column := 0
	for _, row := range rows {
		if width := runewidth.StringWidth(Printable(row.name())); width <= widestColumn {
			column = max(column, width)
		}
	}
	for _, row := range rows {
		name := Printable(row.name())
		out.printf("    %s%*s  %s", out.Paint(name, color.Bold), max(column-runewidth.StringWidth(name), 0), "", Printable(row.typeWords()))
		if need := row.need(); need != "optional" {
			out.print("  " + out.Paint(need, color.FgMagenta))
		}
		if row.data != "" {
			out.print("  " + out.Paint("[personal data: "+row.data+"]", color.FgYellow))
		}
		if description := row.description(); description != "" {
			out.printf("\n    %*s  %s", column, "", out.Paint(Printable(description), color.Faint))
		}
		out.print("\n")
	}
}

func (e *Entry) variantWords() string { return fmt.Sprintf("variant %d of %d", e.Variant, e.Variants) }

// whereIs gives a control's type and line.
func (e *Entry) whereIs(control webmcp.Control) string {
	return cmp.Or(control.Type, "input") + ", " + e.lineOf(control.Node)
}

// lineOf gives a place's line, and its file if that isn't the entry's first.
func (e *Entry) lineOf(at webmcp.Location) string {
	if at.File == e.File || at.File == "" {
		return fmt.Sprintf("line %d", at.Line)
	}
	return fmt.Sprintf("line %d of %s", at.Line, Printable(at.File))
}
