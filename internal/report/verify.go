package report

import (
	"github.com/fatih/color"

	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Verification is the result of `verify`.
type Verification struct {
	Browser string `json:"browser"`
	Files   int    `json:"files"`
	observed.Comparison
	Blocked  []string  `json:"blocked"`
	Failures []Failure `json:"failures,omitempty"`
}

// Compared returns the number of declared tools that were compared with the browser's.
func (v Verification) Compared() int { return v.Agreeing + len(v.Differences) }

func writeVerificationText(out *printer, result Verification) {
	for _, difference := range result.Differences {
		verdict := "differs in the browser"
		if difference.Missing {
			verdict = "is missing in the browser"
		}
		place := Place{File: difference.File, Line: difference.Line, Column: difference.Column}
		out.printf("%s: tool %q %s\n", out.Paint(place.String(), color.Bold), difference.Tool, out.Paint(verdict, color.FgRed))
		for _, detail := range difference.Details {
			out.printf("    %s\n      source:  %s\n      browser: %s\n", Printable(detail.Path), sideOf(detail.Static), sideOf(detail.Browser))
		}
		out.printf("    likely cause: %s\n\n", Printable(difference.Explanation))
	}
	for _, tool := range result.Added {
		out.printf("%s: tool %q %s\n", out.Paint(Printable(tool.File), color.Bold), tool.Tool, Printable(originOf(tool)))
	}
	if len(result.Added) > 0 {
		out.print("\n")
	}
	switch browser, files := Printable(result.Browser), Count(result.Files, "file"); {
	case result.Files == 0:
		out.print("No page was verified.\n")
		return
	case result.Compared() == 0:
		out.printf("%s was compared with nothing: no form in %s declares a tool. It has %s", browser, files, Count(len(result.Added), "tool"))
	default:
		out.printf("%s agrees on %d of %s in %s", browser, result.Agreeing, Count(result.Compared(), "declared tool"), files)
		if len(result.Added) > 0 {
			out.printf(", and has %d more", len(result.Added))
		}
	}
	out.print(unchecked(result.Failures), ".\n")
}

// sideOf shows one side of a difference. The JSON format has long values in full.
func sideOf(value schema.Value) string {
	const longest = 300
	if value == nil {
		return "(absent)"
	}
	text := []rune(Printable(schema.Format(value)))
	if len(text) > longest {
		return string(text[:longest/2]) + " … " + string(text[len(text)-longest/2:])
	}
	return string(text)
}

func originOf(tool observed.Added) string {
	switch {
	case tool.Frame != "":
		return "belongs to the frame " + tool.Frame
	case tool.Kind == webmcp.FormTool:
		return "is a form that a script adds"
	case tool.Script != "":
		return "is registered by a script, at " + tool.Script
	}
	return "is registered by a script"
}
