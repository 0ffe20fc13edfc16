package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/toolform/toolform/lint"
)

func writeFindingsText(out *printer, result Findings) {
	counts, fixable := map[lint.Severity]int{}, map[lint.Safety]int{}
	for _, folded := range result.Shown.groups() {
		finding := folded.Kept[0]
		if counts[finding.Severity] += folded.Count; finding.Fix != nil {
			fixable[finding.Fix.Safety] += folded.Count
		}
		out.print(headline(finding, out.Style))
		if !result.Brief {
			writeDetails(out, folded)
		} else if folded.Count > 1 {
			out.printf(" (and in %s)", Count(folded.Count-1, "other file"))
		}
		out.print("\n")
	}
	if !result.Brief {
		out.print(summary(result, counts), fixSummary(result, fixable), whyUnseen(result), "\n")
	}
}

func fixSummary(result Findings, fixable map[lint.Safety]int) string {
	text := ""
	if result.Fixed > 0 {
		text = fmt.Sprintf(" Fixed %s in %s.", Count(result.Fixed, "problem"), Count(result.FixedFiles, "file"))
	}
	switch safe, unsafe := fixable[lint.SafeFix], fixable[lint.UnsafeFix]; {
	case safe > 0 && unsafe > 0:
		text += fmt.Sprintf(" %d fixable with --fix, and %d more with --unsafe-fixes.", safe, unsafe)
	case safe > 0:
		text += fmt.Sprintf(" %d fixable with --fix.", safe)
	case unsafe > 0:
		text += fmt.Sprintf(" %d fixable with --fix --unsafe-fixes.", unsafe)
	}
	return text
}

var severityColors = [...]color.Attribute{
	lint.Off: color.FgCyan, lint.Note: color.FgCyan, lint.Warning: color.FgYellow, lint.Error: color.FgRed,
}

func headline(finding *lint.Finding, style Style) string {
	return fmt.Sprintf("%s: %s: %s %s",
		style.Paint(placeOf(finding.Location).String(), color.Bold),
		style.Paint(finding.Severity.String(), severityColors[finding.Severity], color.Bold),
		Printable(finding.Message), style.Paint("["+finding.Rule+"]", color.Faint))
}

// writeDetails ends a finding's headline, and writes its source line, notes and help.
func writeDetails(out *printer, folded group) {
	out.print("\n")
	finding := folded.Kept[0]
	tint := severityColors[finding.Severity]
	number := fmt.Sprintf("%5d", finding.Line)
	gutter := strings.Repeat(" ", len(number))
	show := func(source string) string { return Printable(strings.ReplaceAll(source, "\t", "    ")) }
	if before, marked := show(finding.Excerpt.Before), show(finding.Excerpt.Marked); marked != "" {
		out.printf("%s %s%s%s\n", out.Paint(number+" |", color.Faint), before, marked, show(finding.Excerpt.After))
		out.printf("%s %s%s\n", out.Paint(gutter+" |", color.Faint), strings.Repeat(" ", runewidth.StringWidth(before)),
			out.Paint(strings.Repeat("^", max(runewidth.StringWidth(marked), 1)), tint))
	}
	for _, note := range finding.Notes {
		out.printf("%s = %s\n", gutter, Printable(note))
	}
	const mostRelated = 4 // The notes name the lines of more.
	for _, related := range finding.Related[:min(len(finding.Related), mostRelated)] {
		out.printf("%s = see %s: %s\n", gutter, placeOf(related.Location), Printable(related.Message))
	}
	if finding.Help != "" {
		out.printf("%s = %s %s\n", gutter, out.Paint("help:", color.FgGreen), Printable(finding.Help))
	}
	if folded.Count > 1 {
		out.printf("%s = %s\n", gutter, Printable(folded.elsewhere()))
	}
}

func summary(result Findings, counts map[lint.Severity]int) string {
	var parts []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Note} {
		if counts[severity] > 0 {
			parts = append(parts, Count(counts[severity], severity.String()))
		}
	}
	if len(parts) == 0 && len(result.Failures) == 0 && result.Hidden[lint.Warning] == 0 {
		parts = append(parts, "no problems")
		if !result.Coverage.Complete() {
			parts[0] += " in what was seen"
		}
	}
	for _, severity := range []lint.Severity{lint.Warning, lint.Note} {
		if hidden := result.Hidden[severity]; hidden > 0 {
			parts = append(parts, Count(hidden, severity.String())+" hidden")
		}
	}
	if len(result.Failures) > 0 {
		parts = append(parts, Count(len(result.Failures), "path")+" could not be checked")
	}
	return fmt.Sprintf("%s: %s.", checked(result), strings.Join(parts, ", "))
}
