package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// uncheckedRule stands in for a rule where a format can show only findings.
const uncheckedRule = "unchecked-file"

// alert is a folded finding, or a failure, as the formats for CI services write it.
type alert struct {
	group
	// path is that of the first file, from the repository's root.
	path string
	// title is the message, and fingerprint is unique in a run. Both stay the same when lines move.
	title, fingerprint string
}

func (a alert) first() *lint.Finding { return a.Kept[0] }

// details is the explanation, with the place before it.
func (a alert) details() string {
	return placeOf(a.first().Location).String() + ": " + strings.Join(a.explanation(), "\n")
}

// alertsOf puts the failures first, so that no service's limit can hide them.
func alertsOf(result Findings, repo repository) []alert {
	var groups []group
	for _, failure := range result.Failures {
		groups = append(groups, group{Count: 1, Kept: []*lint.Finding{{
			Rule: uncheckedRule, Severity: lint.Error, Message: "could not be checked: " + failure.Message,
			Location: startOf(failure.File),
		}}})
	}
	groups = append(groups, result.Shown.groups()...)

	alerts, seen := make([]alert, len(groups)), map[string]int{}
	for i, folded := range groups {
		for k, kept := range folded.Kept {
			folded.Kept[k] = repo.inFile(*kept)
		}
		finding := folded.Kept[0]
		path := repo.path(finding.File)
		title := finding.Message
		if i < len(result.Failures) {
			title = "could not be checked: " + result.Failures[i].cause
		}
		identity := fmt.Sprintf("%q %q %q %q", path, finding.Rule, finding.Tool, title)
		seen[identity]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", identity, seen[identity]))
		alerts[i] = alert{folded, path, title, hex.EncodeToString(sum[:16])}
	}
	return alerts
}

// repository is the checkout that the command runs in. CI services look for
// files from its root, whichever folder a job works in.
type repository struct {
	root, working string
	// listings are as in [Findings].
	listings map[string]string
}

// findRepository takes the working folder for the root where there is no checkout.
func findRepository(result Findings) repository {
	working, _ := os.Getwd()
	for folder := working; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return repository{folder, working, result.Listings}
		}
	}
	return repository{working, working, result.Listings}
}

// inFile returns a finding as CI services can place it. The lines of a live document are
// no file's, so such a finding goes to the start of its page, and a note says where it is.
func (r repository) inFile(finding lint.Finding) *lint.Finding {
	page, isListing := r.listings[finding.File]
	if isListing || source.IsURL(finding.File) {
		finding.Notes = append(slices.Clip(finding.Notes), "at "+placeOf(finding.Location).String())
		finding.Fix = nil
	}
	if isListing {
		finding.Location = startOf(page)
	}
	finding.Related = slices.Clone(finding.Related)
	for i, related := range finding.Related {
		if page, isListing := r.listings[related.File]; isListing {
			finding.Related[i] = lint.Related{Location: startOf(page), Message: related.Message + ", at " + placeOf(related.Location).String()}
		}
	}
	return &finding
}

func startOf(file string) webmcp.Location {
	return webmcp.Location{File: file, Range: webmcp.Range{Line: 1, Column: 1, EndLine: 1, EndColumn: 1}}
}

// path returns a file's path from the root, or its absolute path if it lies outside. A URL gives
// its host and path, since GitHub refuses a whole SARIF log for one location with a scheme.
func (r repository) path(file string) string {
	if address, err := url.Parse(file); err == nil && source.IsURL(file) {
		return path.Clean(strings.ReplaceAll(address.Host, ":", "_") + path.Clean("/"+address.Path))
	}
	if file = filepath.FromSlash(file); !filepath.IsAbs(file) {
		file = filepath.Join(r.working, file)
	}
	if relative, err := filepath.Rel(r.root, file); err == nil && filepath.IsLocal(relative) {
		file = relative
	}
	return filepath.ToSlash(file)
}
