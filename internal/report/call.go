package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/schema"
)

// CallFormats are the formats of `call`. The first is the default.
func CallFormats() []Format[observed.Call] {
	return []Format[observed.Call]{
		{Name: "text", Write: writeCallText},
		{Name: "json", Write: func(out io.Writer, result observed.Call, _ Style) error { return WriteJSON(out, result) }},
	}
}

func writeCallText(out io.Writer, call observed.Call, style Style) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", style.Paint(Printable(call.Tool), color.Bold, color.FgCyan), verdictOf(call, style))
	line := func(label string, paint color.Attribute, content string) {
		fmt.Fprintf(&text, "  %s %s\n", style.Paint(label+":", paint), Printable(content))
	}
	for _, violation := range call.Violations {
		message := violation.Message
		if violation.Parameter != "" {
			message = fmt.Sprintf("%q: %s", violation.Parameter, message)
		}
		line("against the schema", color.FgYellow, message)
	}
	for _, change := range call.Changes {
		line("changed", color.FgYellow, fmt.Sprintf("%q is given as %s and submitted as %s",
			change.Parameter, schema.Format(change.Given), schema.Format(change.Submitted)))
	}
	for _, dialog := range call.Dialogs {
		line("dialog, accepted", color.FgBlue, dialog)
	}
	for _, request := range call.Requests {
		line(request.Kind, color.FgBlue, strings.TrimSpace(request.Method+" "+request.URL))
		if request.ContentType != "" {
			fmt.Fprintf(&text, "    Content-Type: %s\n", Printable(request.ContentType))
		}
		for bodyLine := range strings.Lines(request.Body) {
			fmt.Fprintf(&text, "    %s\n", Printable(strings.TrimSuffix(bodyLine, "\r\n")))
		}
	}
	switch {
	case call.Result != nil:
		line("result", color.FgGreen, string(call.Result))
	case !call.Accepted:
	case len(call.Requests) > 0:
		line("result", color.Faint, "depends on the server's answer")
	case call.Submitted:
		line("result", color.FgYellow, "none came: the form was submitted, but the page neither navigated nor responded")
	default:
		line("result", color.FgYellow, "none came: the form was filled, but the page kept it from being submitted")
	}
	_, err := fmt.Fprintf(out, "%s\nDry run in %s: nothing was sent.\n", text.String(), Printable(call.Browser))
	return err
}

func verdictOf(call observed.Call, style Style) string {
	switch {
	case !call.Accepted:
		return style.Paint("refused", color.FgRed) + ": " + Printable(strings.TrimSpace(call.Refusal))
	case call.UserConfirms:
		return style.Paint("accepted", color.FgGreen) + "; the user must confirm by pressing the submit button"
	}
	return style.Paint("accepted", color.FgGreen) + "; submitted " + style.Paint("without the user's confirmation", color.FgYellow)
}
