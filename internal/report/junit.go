package report

import (
	"fmt"
	"html"
)

// writeJUnit writes one suite with a failed test for each finding, and a test in error for each unchecked file.
func writeJUnit(out *printer, result Findings) {
	// Printable leaves no character that XML forbids, and HTML's five escapes are XML's too.
	escape := func(text string) string { return html.EscapeString(Printable(text)) }
	alerts := alertsOf(result, findRepository(result))
	counts := fmt.Sprintf(`name="toolform" tests="%d" failures="%d" errors="%d"`,
		max(len(alerts), 1), len(alerts)-len(result.Failures), len(result.Failures))

	out.printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite %[1]s skipped=\"0\">\n", counts)
	for _, alert := range alerts {
		finding, element := alert.first(), "failure"
		if finding.Rule == uncheckedRule {
			element = "error"
		}
		// Readers keep one test of each name, and follow a test from run to run by it.
		name := fmt.Sprintf("%s: %s [%.8s]", finding.Rule, alert.title, alert.fingerprint)
		details := html.EscapeString(alert.details())
		out.printf("    <testcase classname=\"%s\" name=\"%s\" file=\"%[1]s\" line=\"%[3]d\">\n", escape(alert.path), escape(name), finding.Line)
		out.printf("      <%s type=\"%s\" message=\"%s\">%s</%[1]s>\n    </testcase>\n", element, finding.Severity, escape(finding.Message), details)
	}
	// Some readers refuse a report without a test.
	if len(alerts) == 0 {
		out.print("    <testcase classname=\"toolform\" name=\"lint\"/>\n")
	}
	out.printf("    <system-out>%s.%s</system-out>\n  </testsuite>\n</testsuites>\n", checked(result), whyUnseen(result))
}
