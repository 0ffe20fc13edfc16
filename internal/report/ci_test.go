package report

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// awkward is page text that means something in one format or another.
const awkward = "a|b \\| <img src=x onerror=document.title='hit'> </script> ]]> & \"q\" `c` *e* _f_ ~g~ [l](x) {0} %0A\r\n::error::x ##[y] ##vso[z] @who #12 www.example.com \x1b[2J \u009b \u202e \x00 \uffff"

func written[T any](t *testing.T, formats []Format[T], name string, result T) string {
	t.Helper()
	var out strings.Builder
	at := slices.IndexFunc(formats, func(f Format[T]) bool { return f.Name == name })
	if err := formats[at].Write(&out, result, Style{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func findingAt(file string, line int, message string) lint.Finding {
	return lint.Finding{
		Rule: "name-collision", Severity: lint.Error, Message: message, Help: message, Notes: []string{message},
		Location: locationAt(file, line), Related: []lint.Related{{Location: locationAt(file, line+1), Message: message}},
	}
}

func locationAt(file string, line int) webmcp.Location {
	return webmcp.Location{File: file, Range: webmcp.Range{Line: line, Column: 2, EndLine: line, EndColumn: 5}}
}

func folded(findings ...lint.Finding) *Folded {
	all := &Folded{KeepAll: true}
	all.Add(findings)
	return all
}

func failure(file, message string) []Failure {
	return []Failure{FailureOf(&webmcp.Error{Location: webmcp.Location{File: file}, Err: errors.New(message)})}
}

func sarifOf(t *testing.T, failures []Failure, findings ...lint.Finding) sarifRun {
	t.Helper()
	var log sarifLog
	if err := json.Unmarshal([]byte(written(t, FindingFormats(), "sarif", Findings{Shown: folded(findings...), Failures: failures})), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func checkInert(t *testing.T, format, text string) {
	t.Helper()
	if strings.ContainsAny(text, "\x1b\u009b\u202e\x00\r\uffff") || strings.Contains(text, "##[") || strings.Contains(text, "##vso[") || format != "github" && strings.Contains(text, "\n::") {
		t.Errorf("%s lets a control through: %q", format, text)
	}
}

func TestPageTextStaysTextInFindings(t *testing.T) {
	result := Findings{Shown: folded(findingAt(awkward, 1, awkward)), Failures: failure(awkward, awkward)}
	for _, format := range FindingFormats() {
		checkInert(t, format.Name, written(t, FindingFormats(), format.Name, result))
	}

	lines := strings.Split(strings.TrimSpace(written(t, FindingFormats(), "github", result)), "\n")
	if len(lines) != 3 {
		t.Fatalf("annotations: %q", lines)
	}
	properties, message, _ := strings.Cut(strings.TrimPrefix(lines[1], "::error "), "::")
	if text, _ := url.PathUnescape(message); strings.Count(properties, ",") != 5 || !strings.HasSuffix(text, "\nhelp: "+Printable(awkward)) {
		t.Errorf("annotation: %s", lines[1])
	}

	var junit struct {
		Failures []string `xml:"testsuite>testcase>failure"`
		Errors   []string `xml:"testsuite>testcase>error"`
	}
	err := xml.Unmarshal([]byte(written(t, FindingFormats(), "junit", result)), &junit)
	if err != nil || len(junit.Errors) != 1 || len(junit.Failures) != 1 || !strings.HasSuffix(junit.Failures[0], Printable(awkward)) {
		t.Errorf("JUnit: %v, %q", err, junit)
	}

	var listed struct{ Findings []lint.Finding }
	if err := json.Unmarshal([]byte(written(t, FindingFormats(), "json", result)), &listed); err != nil || listed.Findings[0].Message != awkward {
		t.Errorf("JSON: %v, %+v", err, listed)
	}
}

func TestSARIFMessagesAndURIs(t *testing.T) {
	for text, want := range map[string]string{`user[email] \d`: `user[email] \d`, `[a\](b) {0}`: `\[a\\\](b) {{0}}`} {
		if got := sarifMessage(text).Text; got != want {
			t.Errorf("%s is written as %s", text, got)
		}
	}
	for path, want := range map[string]string{"a:b/é #?%.html": "a%3Ab/%C3%A9%20%23%3F%25.html", "https://example.com/a?b": "example.com/a", "HTTP://[::1]:80/../a b/": "%5B__1%5D_80/a%20b"} {
		if got := sarifArtifactOf(repository{"/site", "/site", nil}.path(path)).URI; got != want {
			t.Errorf("%s is written as %s", path, got)
		}
	}
}

func TestSARIFFoldsRepeatsAndShowsFailures(t *testing.T) {
	var findings []lint.Finding
	for i := range 150 {
		finding := findingAt(fmt.Sprintf("%03d.html", i), i+1, "the same")
		finding.Notes = []string{fmt.Sprintf("as on line %d", i)}
		finding.Fix = &lint.Fix{Title: "Mend it", Edits: []lint.Edit{{Range: webmcp.Range{Line: 1, Column: 2, EndLine: 1, EndColumn: 3}, Text: "{x}"}}}
		findings = append(findings, finding)
	}
	run := sarifOf(t, failure("bad.html", "too deep"), findings...)
	if len(run.Results) != 2 || run.Results[0].RuleID != uncheckedRule || run.Invocations[0].ExecutionSuccessful {
		t.Fatalf("%+v", run)
	}
	folded := run.Results[1]
	if folded.OccurrenceCount != 150 || len(folded.RelatedLocations) != 1+99 || folded.RelatedLocations[0].Message.Text != "the same" ||
		folded.RelatedLocations[99].Message.Text != "the same finding" || run.Tool.Driver.Rules[folded.RuleIndex].ID != folded.RuleID {
		t.Errorf("%+v", folded)
	}
	if got := folded.Fixes[0].ArtifactChanges[0].Replacements[0]; got != (sarifReplacement{sarifRegion{1, 2, 1, 3}, sarifText{Text: "{x}"}}) {
		t.Errorf("the fix is %+v", got)
	}
	for _, rule := range run.Tool.Driver.Rules {
		if rule.ShortDescription.Text == "" || rule.Help.Text == "" || len([]rune(rule.FullDescription.Text)) > 1000 {
			t.Errorf("GitHub would refuse %+v", rule)
		}
	}
}

func TestSARIFKeepsTheMostSevereWithinTheLimit(t *testing.T) {
	findings := make([]lint.Finding, sarifMostResults+1)
	for i := range sarifMostResults {
		findings[i] = lint.Finding{Rule: "vague-name", Severity: lint.Warning, Location: locationAt("a.html", 0)}
	}
	findings[sarifMostResults] = findingAt("z.html", 1, "last")
	run := sarifOf(t, nil, findings...)
	if len(run.Results) != sarifMostResults || run.Results[0].Level != "error" || len(run.Invocations[0].Notifications) != 1 {
		t.Errorf("%d results, the first %+v", len(run.Results), run.Results[0])
	}
}

func TestFingerprintsAreDistinctAndSurviveMovedLines(t *testing.T) {
	t.Chdir(t.TempDir())
	fingerprints := func(above string) []string {
		if err := os.WriteFile("a.html", []byte(above+"<form><input><input></form>\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		twice := findingAt("a.html", 1+strings.Count(above, "\n"), "the same")
		twice.Notes = []string{fmt.Sprintf("as on line %d", len(above))}
		var all []string
		for _, result := range sarifOf(t, nil, twice, twice).Results {
			all = append(all, result.PartialFingerprints["primaryLocationLineHash"], "own "+result.PartialFingerprints["toolform/v1"])
		}
		return all
	}
	before, after := fingerprints(""), fingerprints("<h1>\r\nTitle</h1>\n  ")
	if !slices.Equal(before, after) || len(slices.Compact(slices.Sorted(slices.Values(before)))) != 4 {
		t.Errorf("before %q, after %q", before, after)
	}
}

// The values are those that Microsoft's SARIF Multitool gives for the same text.
func TestLineHashes(t *testing.T) {
	got := hashLines("<p>\r\n\t<b> é😀\n")
	if want := []string{"65f663d170904323:1", "776acffec16585f7:1"}; !slices.Equal(got[:2], want) {
		t.Errorf("got %q", got)
	}
}

func TestLiveFindingsNameRealFiles(t *testing.T) {
	finding := func(file string) lint.Finding {
		return lint.Finding{Rule: "vague-name", Severity: lint.Warning, Message: file, Location: locationAt(file, 40)}
	}
	result := Findings{
		Shown:    folded(finding("a.html (rendered)"), finding("http://shop.example/cart (frame /pay, rendered)")),
		Listings: map[string]string{"a.html (rendered)": "a.html", "http://shop.example/cart (frame /pay, rendered)": "http://shop.example/cart"},
	}
	t.Chdir(t.TempDir())
	for format, wanted := range map[string][]string{
		"sarif":  {`"uri": "a.html"`, `"uri": "shop.example/cart"`, `"startLine": 1,`, `at a.html (rendered):40:2`},
		"github": {"::warning file=a.html,line=1,", "::warning title=toolform (vague-name)::http://shop.example/cart:1:1"},
		"gitlab": {`"path": "a.html"`, `"path": "shop.example/cart"`},
	} {
		var out strings.Builder
		formats := FindingFormats()
		if err := formats[slices.IndexFunc(formats, func(f Format[Findings]) bool { return f.Name == format })].Write(&out, result, Style{}); err != nil {
			t.Fatal(err)
		}
		for _, want := range wanted {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s lacks %s", format, want)
			}
		}
	}
}

func TestGitHubPutsTheWorstFirst(t *testing.T) {
	var findings []lint.Finding
	for i := range 12 {
		findings = append(findings, lint.Finding{Rule: "name-collision", Category: lint.Schema, Severity: lint.Error, Message: strconv.Itoa(i), Location: locationAt("b.html", 0)})
	}
	findings = slices.Concat([]lint.Finding{{Rule: "vague-name", Severity: lint.Warning, Location: locationAt("a.html", 0)}}, findings,
		[]lint.Finding{{Rule: "autosubmit-sensitive", Category: lint.Consent, Severity: lint.Error, Location: locationAt("z.html", 0)}})
	var out strings.Builder
	if err := (Format[Findings]{write: writeGitHub}).Write(&out, Findings{Shown: folded(findings...), Failures: failure("y.html", "gone")}, Style{}); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	for i, want := range map[int]string{0: "unchecked-file", 1: "autosubmit-sensitive", 14: "vague-name", 15: "the worst come first; 4 more are only in this log"} {
		if !strings.Contains(lines[i], want) {
			t.Errorf("line %d lacks %q: %s", i, want, lines[i])
		}
	}
}
