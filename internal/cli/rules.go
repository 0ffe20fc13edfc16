package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/support/nearest"
	"github.com/toolform/toolform/lint"
)

func newRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules [NAME]",
		Short: "List the rules, or explain one",
		Example: `  toolform rules
  toolform rules name-collision
  toolform rules --format json consent`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRules,
	}
	out := addOutputFlags(cmd, report.RuleFormats())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var chosen []lint.Rule
		var names []string
		for _, rule := range lint.Rules() {
			names = append(names, rule.Name, string(rule.Category))
			if len(args) == 0 || args[0] == rule.Name || args[0] == string(rule.Category) {
				chosen = append(chosen, rule)
			}
		}
		if chosen == nil {
			return nearest.Unknown("rule", args[0], names)
		}
		return out.write(cmd, chosen)
	}
	return cmd
}

func completeRules(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	// The flags take lists with commas.
	earlier := typed[:strings.LastIndexByte(typed, ',')+1]
	var names []cobra.Completion
	for _, category := range lint.Categories() {
		names = append(names, earlier+string(category))
	}
	for _, rule := range lint.Rules() {
		names = append(names, cobra.CompletionWithDesc(earlier+rule.Name, strings.ReplaceAll(rule.Summary, "`", "")))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
