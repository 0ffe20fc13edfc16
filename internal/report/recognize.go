package report

import (
	"regexp"
	"slices"
)

// Wrote reports whether a file with this start and end is a report in one of
// the formats, of this release or an earlier one. A newer report may replace such a file.
func Wrote(head, tail []byte) bool {
	starts := []string{
		`<!doctype html>\n(?:.*\n){2}<title>What agents can do on this site</title>`,
		`## (?:WebMCP tools|Changes to WebMCP tools)\n\n(?:\d+ (?:tool|change)s?\b|No changes|Nothing changed|> \*\*Incomplete: )`,
		`\{\n  "(?:files": \d+,\n  "findings|tools|changes|browser)": `,
		`\{\n  "\$schema": "https://docs.oasis-open.org/sarif/`,
		`\[(?:\]\n\z|\n  \{\n    "description": .*\n    "check_name": )`,
		`<\?xml .*\n<testsuites name="toolform"`,
		`--- "?a/.*\n\+\+\+ "?b/`,
	}
	lastLines := []string{
		`Checked \d+ files? and \d+ tools?\b`,
		`\d+ tools? in \d+ files?\b`,
		`\d+ changes?: |No changes|Nothing changed in what could be seen`,
		`\S+ (?:agrees on \d+ of|was compared with nothing)|No page was verified|Dry run in `,
		`.*:\d+:\d+: (?:error|warning|note): .* \[[a-z-]+\]`,
	}
	return slices.ContainsFunc(starts, func(start string) bool { return regexp.MustCompile(`\A` + start).Match(head) }) ||
		slices.ContainsFunc(lastLines, func(line string) bool { return regexp.MustCompile(`(?:\A|\n)(?:` + line + `).*\n\z`).Match(tail) })
}
