package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/toolform/toolform/internal/contract/diff"
)

// Changes is the result of comparing two states of a site.
type Changes struct {
	// Changes are sorted by tool.
	Changes  []diff.Change
	Failures []Failure
}

func (c Changes) summary() string {
	counts, total, unseen := map[diff.Class]int{}, 0, map[string]bool{}
	for _, change := range c.Changes {
		if !change.Caveat {
			counts[change.Class]++
			total++
		} else if change.Class == diff.Unknown {
			unseen[change.Tool] = unseen[change.Tool] || change.PartlySeen
		}
	}
	var parts []string
	for _, class := range diff.Classes() {
		if counts[class] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[class], class))
		}
	}
	gaps := unchecked(c.Failures)
	tools := map[bool]int{}
	for _, partlySeen := range unseen {
		tools[partlySeen]++
	}
	if tools[false] > 0 {
		gaps = "; " + Count(tools[false], "tool") + " not compared in every detail" + gaps
	}
	if tools[true] > 0 {
		gaps = "; " + Count(tools[true], "tool") + " only partly seen" + gaps
	}
	switch {
	case parts != nil:
		return Count(total, "change") + ": " + strings.Join(parts, ", ") + gaps + "."
	case gaps != "":
		return "Nothing changed in what could be seen" + gaps + "."
	}
	return "No changes."
}

func writeChangesJSON(out *printer, result Changes) {
	putList(out, "changes", result.Changes, func(change diff.Change) diff.Change { return change })
	out.endObject(result.Failures)
}

func writeChangesText(out *printer, result Changes) {
	place := ""
	for i, change := range result.Changes {
		if i == 0 || change.Tool != result.Changes[i-1].Tool {
			place = placeOfChange(change)
			out.print(out.Paint(Printable(change.Tool), color.Bold, color.FgCyan))
			if place != "" {
				out.print("  " + out.Paint(Printable(place), color.Faint))
			}
			out.print("\n")
		}
		out.printf("  %s  ", out.Paint(fmt.Sprintf("%-10s", change.Class), classColors[change.Class]))
		if change.Parameter != nil {
			out.print(out.Paint(Printable(cmp.Or(*change.Parameter, `""`)), color.Bold) + ": ")
		}
		out.print(Printable(change.Message))
		if own := placeOfChange(change); own != place && own != "" {
			out.print("  " + out.Paint(Printable(own), color.Faint))
		}
		out.print("\n")
		if i+1 == len(result.Changes) || change.Tool != result.Changes[i+1].Tool {
			out.print("\n")
		}
	}
	out.print(result.summary(), "\n")
}

func placeOfChange(change diff.Change) string {
	if change.File == "" {
		return ""
	}
	return Place{File: change.File, Line: change.Line}.fileAndLine()
}

var classColors = map[diff.Class]color.Attribute{
	diff.Breaking: color.FgRed, diff.Consent: color.FgYellow, diff.Privacy: color.FgYellow,
	diff.Unknown: color.FgBlue, diff.Compatible: color.FgGreen,
}

func writeChangesMarkdown(out *printer, result Changes) {
	out.print("## Changes to WebMCP tools\n\n" + markdownFailures(result.Failures) + result.summary() + "\n")
	if len(result.Changes) > 0 {
		out.print("\n" + markdownHeader("Class", "Tool", "Parameter", "Change", "Place"))
	}
	// A reviewer reads from the top, so the gravest come first.
	for _, class := range diff.Classes() {
		label := string(class)
		if class.Fails() {
			label = "**" + label + "**"
		}
		for _, change := range result.Changes {
			if change.Class != class {
				continue
			}
			parameter, place := "", placeOfChange(change)
			if change.Parameter != nil {
				parameter = CodeSpan(*change.Parameter)
			}
			if place != "" {
				place = CodeSpan(place)
			}
			out.print(markdownRow(label, CodeSpan(change.Tool), parameter, EscapeMarkdown(change.Message), place))
		}
	}
}
