package report

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/fatih/color"

	"github.com/toolform/toolform/lint"
)

func writeRulesText(out *printer, rules []lint.Rule) {
	if len(rules) == 1 {
		writeRuleText(out, rules[0])
		return
	}
	for i, rule := range rules {
		if i == 0 || rule.Category != rules[i-1].Category {
			out.print(out.Paint(string(rule.Category), color.Bold), "\n")
		}
		out.printf("  %-28s %s %-11s %s\n", rule.Name, out.Paint(fmt.Sprintf("%-8s", rule.Severity), severityColors[rule.Severity]),
			fixPhrase(rule), strings.ReplaceAll(rule.Summary, "`", ""))
	}
	out.print("\nRun 'toolform rules NAME' for when a rule reports, with examples.\n")
}

func fixPhrase(rule lint.Rule) string {
	if rule.Fix == "" {
		return ""
	}
	return string(rule.Fix) + " fix"
}

func ruleTraits(rule lint.Rule) string {
	return strings.TrimSuffix(fmt.Sprintf("%s, %s, %s", rule.Category, rule.Severity, fixPhrase(rule)), ", ")
}

// ruleExamples returns the captions and pages of a rule's examples.
func ruleExamples(rule lint.Rule) [][2]string {
	examples := [][2]string{{"Faulty:", rule.Faulty}, {"Sound:", rule.Sound}}
	if rule.Elsewhere != "" {
		return append([][2]string{{"On another page:", rule.Elsewhere}}, examples...)
	}
	return examples
}

// exampleBlock returns one of a rule's examples as Markdown.
func exampleBlock(rule lint.Rule, example string) string {
	return codeBlock(path.Ext(cmp.Or(rule.ExampleFile, ".html"))[1:], example)
}

func writeRuleText(out *printer, rule lint.Rule) {
	out.printf("%s (%s)\n%s.\n\n%s\n", out.Paint(rule.Name, color.Bold), ruleTraits(rule), rule.Summary, fill(rule.Fires))
	if rule.Quiet != "" {
		out.printf("\n%s\n", fill("Not reported: "+rule.Quiet))
	}
	for _, example := range ruleExamples(rule) {
		out.printf("\n%s\n    %s\n", out.Paint(example[0], color.Bold), strings.ReplaceAll(example[1], "\n", "\n    "))
	}
}

// fill breaks a paragraph into lines that fit a terminal.
func fill(paragraph string) string {
	const width = 80
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

func writeRulesJSON(out *printer, rules []lint.Rule) {
	writeJSON(out, map[string][]lint.Rule{"rules": rules})
}

const rulesPreface = `# Rules

<!-- Written by "toolform rules --format markdown -o docs/rules.md" from the rules in lint/. -->

| Level | Meaning |
|---|---|
| error | The tool doesn't register, a call can't work, a field is lost, or an agent can do harm without the user's review |
| warning | The agent is probably misled or the user exposed, and the author can fix it |
| note | Advice, or something that the author can't avoid. Hidden by default, and doesn't fail a run |

A rule's level is the highest that it gives. One cause gives one finding: a form's controls are grouped, and the
narrower of two rules wins. No rule reports on a part that a template computes.
[Configuration](configuration.md) has how to change levels, suppress a finding and apply fixes.

| Rule | Category | Level | Fix | Reports |
|---|---|---|---|---|
`

func writeRulesMarkdown(out *printer, rules []lint.Rule) {
	out.print(rulesPreface)
	for _, rule := range rules {
		out.printf("| [%s](#%[1]s) | %s | %s | %s | %s |\n", rule.Name, rule.Category, rule.Severity, rule.Fix, rule.Summary)
	}
	for i, rule := range rules {
		if category := string(rule.Category); i == 0 || rule.Category != rules[i-1].Category {
			out.printf("\n## %s%s\n", strings.ToUpper(category[:1]), category[1:])
		}
		out.printf("\n### %s\n\n%s (%s).\n\n%s\n", rule.Name, rule.Summary, ruleTraits(rule), rule.Fires)
		if rule.Quiet != "" {
			out.printf("\nNot reported: %s\n", rule.Quiet)
		}
		for _, example := range ruleExamples(rule) {
			out.printf("\n%s\n\n%s", example[0], exampleBlock(rule, example[1]))
		}
	}
}
