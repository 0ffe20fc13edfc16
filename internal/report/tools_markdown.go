package report

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
)

func writeToolsMarkdown(out io.Writer, result Tools, _ Style) error {
	var text strings.Builder
	text.WriteString("## WebMCP tools\n\n" + markdownFailures(result.Failures) + result.coverage() + "\n")
	if len(result.Entries) > 1 {
		text.WriteString("\n" + markdownHeader("Tool", "Who submits", "Parameters", "Personal data", "Places"))
		for _, entry := range result.Entries {
			text.WriteString(markdownRow(entryTitleMarkdown(entry), submitterMarkdown(entry), strconv.Itoa(len(entry.InputSchema.Object("properties"))),
				strings.Join(dataClasses(entry.Tool), ", "), strconv.Itoa(len(entry.Occurrences))))
		}
	}
	for _, entry := range result.Entries {
		writeEntryMarkdown(&text, entry)
	}
	if len(result.NotTools) > 0 {
		text.WriteString("\n### Forms that give no tool\n\n")
	}
	for _, form := range result.NotTools {
		fmt.Fprintf(&text, "- %s at %s: %s\n", CodeSpan(cmp.Or(form.Name, "(no name)")), placesMarkdown(form.places()), EscapeMarkdown(form.Reason.Explain()))
	}
	if len(result.Unread) > 0 {
		text.WriteString("\n### Tools that couldn't be read\n\n")
	}
	for _, unread := range result.Unread {
		fmt.Fprintf(&text, "- %s at %s: %s\n", CodeSpan(cmp.Or(unread.Name, "(unknown name)")),
			CodeSpan(placeOf(unread.Location).fileAndLine()), EscapeMarkdown(unread.Reason))
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func entryTitleMarkdown(entry *Entry) string {
	if entry.Variants > 1 {
		return CodeSpan(entry.Name) + " (" + entry.variantWords() + ")"
	}
	return CodeSpan(entry.Name)
}

func submitterMarkdown(entry *Entry) string {
	if submitter := SubmitterOf(entry.Tool); submitter != UserSubmits {
		return "**" + string(submitter) + "**"
	}
	return string(UserSubmits)
}

func placesMarkdown(places []Place) string {
	return fewPlaces(places, 5, func(place Place) string { return CodeSpan(place.fileAndLine()) })
}

func (p Place) fileAndLine() string { return p.File + ":" + strconv.Itoa(p.Line) }

func writeEntryMarkdown(text *strings.Builder, entry *Entry) {
	fmt.Fprintf(text, "\n### %s\n\n", entryTitleMarkdown(entry))
	if title := EscapeMarkdown(entry.Title); title != "" {
		fmt.Fprintf(text, "Title: %s\n\n", title)
	}
	fmt.Fprintf(text, "> %s\n\n", cmp.Or(EscapeMarkdown(entry.Description), "*No description.*"))
	fmt.Fprintf(text, "At %s; %s.\n\n", placesMarkdown(entry.places()), submitterMarkdown(entry))

	for _, clause := range declarations(entry.Tool) {
		fmt.Fprintf(text, "%s\n\n", EscapeMarkdown(clause))
	}
	rows := parameterRows(entry.Tool)
	if len(rows) == 0 {
		fmt.Fprintf(text, "It has %s.\n", noParameters(entry.Tool))
	} else {
		text.WriteString(markdownHeader("Parameter", "Type", "Need", "Personal data", "Description"))
	}
	for _, row := range rows {
		text.WriteString(markdownRow(CodeSpan(row.name()), CodeSpan(row.typeWords()), row.need(), row.data, EscapeMarkdown(row.description)))
	}
	if len(entry.Omissions)+len(entry.Unknowns) > 0 {
		text.WriteString("\n")
	}
	for _, omission := range entry.Omissions {
		fmt.Fprintf(text, "- Left out: %s (%s): %s\n", CodeSpan(cmp.Or(omission.Control.Key, "(no name)")), EscapeMarkdown(entry.whereIs(omission.Control)), omission.Reason.Explain())
	}
	for _, unknown := range entry.Unknowns {
		fmt.Fprintf(text, "- **Unknown:** %s (line %d): %s\n", EscapeMarkdown(subjectOf(unknown)), unknown.Line, EscapeMarkdown(unknown.Reason))
	}
}
