package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/toolform/toolform/lint"
)

func writeFindingsText(out io.Writer, result Findings, style Style) error {
	counts := map[lint.Severity]int{}
	for finding := range result.Shown {
		counts[finding.Severity]++
		if _, err := io.WriteString(out, findingText(finding, style)); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(out, summary(result, counts))
	return err
}

func severityColor(severity lint.Severity) color.Attribute {
	switch severity {
	case lint.Error:
		return color.FgRed
	case lint.Warning:
		return color.FgYellow
	default:
		return color.FgCyan
	}
}

func findingText(finding lint.Finding, style Style) string {
	var text strings.Builder
	tint := severityColor(finding.Severity)
	fmt.Fprintf(&text, "%s: %s: %s %s\n",
		style.Paint(fmt.Sprintf("%s:%d:%d", Printable(finding.File), finding.Line, finding.Column), color.Bold),
		style.Paint(finding.Severity.String(), tint, color.Bold),
		Printable(finding.Message), style.Paint("["+finding.Rule+"]", color.Faint))

	number := fmt.Sprintf("%5d", finding.Line)
	gutter := strings.Repeat(" ", len(number))
	show := func(source string) string { return Printable(strings.ReplaceAll(source, "\t", "    ")) }
	if before, marked := show(finding.Excerpt.Before), show(finding.Excerpt.Marked); marked != "" {
		fmt.Fprintf(&text, "%s %s%s%s\n", style.Paint(number+" |", color.Faint), before, marked, show(finding.Excerpt.After))
		fmt.Fprintf(&text, "%s %s%s\n", style.Paint(gutter+" |", color.Faint), strings.Repeat(" ", runewidth.StringWidth(before)),
			style.Paint(strings.Repeat("^", max(runewidth.StringWidth(marked), 1)), tint))
	}
	for _, note := range finding.Notes {
		fmt.Fprintf(&text, "%s = %s\n", gutter, Printable(note))
	}
	if finding.Help != "" {
		fmt.Fprintf(&text, "%s = %s %s\n", gutter, style.Paint("help:", color.FgGreen), Printable(finding.Help))
	}
	return text.String() + "\n"
}

func summary(result Findings, counts map[lint.Severity]int) string {
	var parts []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Note} {
		if counts[severity] > 0 {
			parts = append(parts, Count(counts[severity], severity.String()))
		}
	}
	if len(parts) == 0 && len(result.Failures) == 0 {
		parts = append(parts, "no problems")
	}
	if len(result.Failures) > 0 {
		parts = append(parts, Count(len(result.Failures), "path")+" could not be checked")
	}
	return fmt.Sprintf("Checked %s and %s: %s.", Count(result.Files, "file"), Count(result.Tools, "tool"), strings.Join(parts, ", "))
}
