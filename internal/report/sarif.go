package report

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// sarifMostResults is the most that GitHub code scanning accepts in a run.
const sarifMostResults = 25_000

// writeSARIF writes a SARIF 2.1.0 log as GitHub code scanning takes it.
func writeSARIF(out *printer, result Findings) {
	repo := findRepository(result)
	alerts := alertsOf(result, repo)
	invocation := sarifInvocation{ExecutionSuccessful: len(result.Failures) == 0}
	notify := func(level, message string) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{level, sarifMessage(Printable(message))})
	}
	for _, failure := range result.Failures {
		notify("error", failure.File+" could not be checked: "+failure.Message)
	}
	if !result.Coverage.Complete() {
		notify("warning", checked(result)+"."+whyUnseen(result))
	}
	if len(alerts) > sarifMostResults {
		notify("warning", fmt.Sprintf("Only the %d most severe of %d results are listed.", sarifMostResults, len(alerts)))
		slices.SortStableFunc(alerts, func(a, b alert) int { return cmp.Compare(b.first().Severity, a.first().Severity) })
		alerts = alerts[:sarifMostResults]
	}

	run := sarifRun{
		Invocations: []sarifInvocation{invocation}, Results: make([]sarifResult, len(alerts)),
		ColumnKind: "unicodeCodePoints", NewlineSequences: []string{"\r\n", "\n", "\r"},
	}
	run.Properties.Coverage = countsOf(result.Coverage)
	run.Tool.Driver = sarifDriver{Name: "toolform", Version: strings.TrimPrefix(result.Version, "v"), InformationURI: "https://github.com/toolform/toolform"}
	ruleIndexes := map[string]int{}
	for i, rule := range append(lint.Rules(), uncheckedFileRule()) {
		ruleIndexes[rule.Name] = i
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRuleOf(rule))
	}
	var hashes lineHashes
	for i, alert := range alerts {
		run.Results[i] = sarifResultOf(alert, repo)
		run.Results[i].RuleIndex = ruleIndexes[alert.first().Rule]
		run.Results[i].PartialFingerprints = map[string]string{
			"primaryLocationLineHash": cmp.Or(hashes.take(alert.first()), alert.fingerprint),
			"toolform/v1":             alert.fingerprint,
		}
	}
	const schemaURI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	writeJSON(out, sarifLog{schemaURI, "2.1.0", []sarifRun{run}})
}

func uncheckedFileRule() lint.Rule {
	return lint.Rule{
		Name: uncheckedRule, Category: lint.Page, Severity: lint.Error, Summary: "A file could not be checked",
		Fires: "The file is missing, unreadable or can't be parsed whole, so nothing is known of its tools. Mend the cause that the message names, or exclude the file.",
	}
}

func sarifRuleOf(rule lint.Rule) sarifRule {
	help := strings.TrimSpace(rule.Fires + "\n\n" + rule.Quiet)
	markdown := help
	if rule.Faulty != "" {
		markdown += fmt.Sprintf("\n\nFaulty:\n\n%s\nSound:\n\n%s", exampleBlock(rule, rule.Faulty), exampleBlock(rule, rule.Sound))
	}
	entry := sarifRule{
		ID:               rule.Name,
		ShortDescription: sarifMessage(rule.Summary),
		FullDescription:  sarifMessage(source.Shorten(cmp.Or(rule.Fires, rule.Summary), 900)), // GitHub's limit is 1,000.
		Help:             sarifText{sarifMessage(help).Text, doubleBraces(markdown)},
	}
	for word := range strings.SplitSeq(rule.Name, "-") {
		entry.Name += strings.ToUpper(word[:1]) + word[1:]
	}
	entry.DefaultConfiguration.Enabled = rule.Severity != lint.Off
	entry.DefaultConfiguration.Level = max(rule.Severity, lint.Note).String()
	entry.Properties.Tags = []string{"webmcp", string(rule.Category)}
	return entry
}

func sarifResultOf(alert alert, repo repository) sarifResult {
	first := alert.first()
	result := sarifResult{
		RuleID: first.Rule, Level: first.Severity.String(), OccurrenceCount: alert.Count,
		Message: sarifMessage(strings.Join(alert.explanation(), "\n")), Locations: []sarifLocation{sarifLocationOf(first.Location, repo)},
	}
	relate := func(at webmcp.Location, message string) {
		location := sarifLocationOf(at, repo)
		location.ID, location.Message = len(result.RelatedLocations)+1, sarifMessage(Printable(message))
		result.RelatedLocations = append(result.RelatedLocations, location)
	}
	for _, related := range first.Related {
		relate(related.Location, related.Message)
	}
	var fix sarifFix
	for i, finding := range alert.Kept {
		if i > 0 {
			relate(finding.Location, "the same finding")
		}
		if first.Fix != nil && finding.Fix != nil {
			change := sarifChange{ArtifactLocation: sarifArtifactOf(repo.path(finding.File))}
			for _, edit := range finding.Fix.Edits {
				change.Replacements = append(change.Replacements, sarifReplacement{sarifRegionOf(edit.Range), sarifText{Text: edit.Text}})
			}
			fix.ArtifactChanges = append(fix.ArtifactChanges, change)
		}
	}
	if first.Fix != nil {
		fix.Description, fix.Properties.Safety = sarifMessage(Printable(first.Fix.Title)), string(first.Fix.Safety)
		result.Fixes = []sarifFix{fix}
	}
	return result
}

func sarifLocationOf(at webmcp.Location, repo repository) (location sarifLocation) {
	location.PhysicalLocation.ArtifactLocation = sarifArtifactOf(repo.path(at.File))
	location.PhysicalLocation.Region = sarifRegionOf(at.Range)
	return location
}

func sarifRegionOf(r webmcp.Range) sarifRegion {
	return sarifRegion{r.Line, r.Column, r.EndLine, r.EndColumn}
}

func sarifArtifactOf(path string) sarifArtifact {
	if filepath.IsAbs(filepath.FromSlash(path)) {
		return sarifArtifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	}
	// A colon in the first segment would read as a scheme.
	return sarifArtifact{strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A"), "%SRCROOT%"}
}

// sarifMessage keeps text from being read as a placeholder, {0}, or as a link, [text](target).
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{Text: doubleBraces(text)}
}

func doubleBraces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}
