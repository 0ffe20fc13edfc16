package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/schema"
)

func writeCallText(out *printer, call observed.Call) {
	out.printf("%s: %s\n", out.Paint(Printable(call.Tool), color.Bold, color.FgCyan), verdictOf(call, out.Style))
	line := func(label string, paint color.Attribute, content string) {
		out.printf("  %s %s\n", out.Paint(label+":", paint), Printable(content))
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
			out.printf("    Content-Type: %s\n", Printable(request.ContentType))
		}
		for bodyLine := range strings.Lines(request.Body) {
			out.printf("    %s\n", Printable(strings.TrimSuffix(bodyLine, "\r\n")))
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
	out.printf("\nDry run in %s: nothing was sent.\n", Printable(call.Browser))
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
