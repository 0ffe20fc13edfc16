package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/toolform/toolform/schema"
)

func writeToolsMarkdown(out *printer, result Tools) {
	out.print("## WebMCP tools\n\n" + markdownFailures(result.Failures) + result.coverage() + "\n")
	if len(result.Entries) > 1 {
		out.print("\n" + markdownHeader("Tool", "Who submits", "Parameters", "Personal data", "Places"))
		for _, entry := range result.Entries {
			out.print(markdownRow(entryTitleMarkdown(entry), submitterMarkdown(entry), strconv.Itoa(len(schema.Properties(entry.InputSchema))),
				strings.Join(dataClasses(entry.Tool), ", "), strconv.Itoa(len(entry.Occurrences))))
		}
	}
	for _, entry := range result.Entries {
		writeEntryMarkdown(out, entry)
	}
	if len(result.NotTools) > 0 {
		out.print("\n### Forms that give no tool\n\n")
	}
	for _, form := range result.NotTools {
		out.printf("- %s at %s: %s\n", CodeSpan(cmp.Or(form.Name, "(no name)")), placesMarkdown(form.places()), EscapeMarkdown(form.Reason.Explain()))
	}
	if len(result.Unread) > 0 {
		out.print("\n### Tools that couldn't be read\n\n")
	}
	for _, unread := range result.Unread {
		out.printf("- %s at %s: %s\n", CodeSpan(cmp.Or(unread.Name, "(unknown name)")),
			CodeSpan(placeOf(unread.Location).fileAndLine()), EscapeMarkdown(unread.Reason))
	}
}

func entryTitleMarkdown(entry *Entry) string {
	if entry.Variants > 1 {
		return CodeSpan(entry.Name) + " (" + entry.variantWords() + ")"
	}
	return CodeSpan(entry.Name)
}

func submitterMarkdown(entry *Entry) string {
	if submitter := SubmitterOf(entry.Tool); submitter != userSubmits {
		return "**" + submitter.Clause + "**"
	}
	return userSubmits.Clause
}

func placesMarkdown(places []Place) string {
	return fewPlaces(places, 5, func(place Place) string { return CodeSpan(place.fileAndLine()) })
}

func (p Place) fileAndLine() string { return p.File + ":" + strconv.Itoa(p.Line) }

func writeEntryMarkdown(out *printer, entry *Entry) {
	out.printf("\n### %s\n\n", entryTitleMarkdown(entry))
	if title := EscapeMarkdown(entry.Title); title != "" {
		out.printf("Title: %s\n\n", title)
	}
	out.printf("> %s\n\n", cmp.Or(EscapeMarkdown(entry.Description), "*No description.*"))
	out.printf("At %s; %s.\n\n", placesMarkdown(entry.places()), submitterMarkdown(entry))

	for _, clause := range declarations(entry.Tool) {
		out.printf("%s\n\n", EscapeMarkdown(clause))
	}
	rows := parameterRows(entry.Tool)
	if len(rows) == 0 {
		out.printf("It has %s.\n", noParameters(entry.Tool))
	} else {
		out.print(markdownHeader("Parameter", "Type", "Need", "Personal data", "Description"))
	}
	for _, row := range rows {
		out.print(markdownRow(CodeSpan(row.name()), CodeSpan(row.typeWords()), row.need(), row.data, EscapeMarkdown(row.description())))
	}
	if len(entry.Omissions)+len(entry.Unknowns) > 0 {
		out.print("\n")
	}
	for _, omission := range entry.Omissions {
		out.printf("- Left out: %s (%s): %s\n", CodeSpan(cmp.Or(omission.Control.Key, "(no name)")), EscapeMarkdown(entry.whereIs(omission.Control)), omission.Reason.Explain())
	}
	for _, unknown := range entry.Unknowns {
		out.printf("- **Unknown:** %s (%s): %s\n",
			EscapeMarkdown(subjectOf(unknown)), EscapeMarkdown(entry.lineOf(unknown.Location)), EscapeMarkdown(unknown.Reason))
	}
}
