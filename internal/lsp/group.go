package lsp

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// home is what the documents that are checked together have in common.
type home struct {
	config configFile
	root   string
	// stray is the URI of a document that lies in no project. It is checked alone, and no folder is searched for it.
	stray string
}

// homeOf finds a document's project. If no folder is marked as a root, it is one of those that the editor has open.
func homeOf(d *document, folders []string) home {
	found := home{config: configFileFor(d)}
	if d.path == "" {
		found.root, _ = os.Getwd() // Without one, no import leads anywhere.
		found.stray = d.URI
		return found
	}
	found.root = project.FindRoot(walk.Disk{}, filepath.Dir(d.path))
	for _, folder := range folders {
		if below, err := filepath.Rel(folder, d.path); found.root == "" && err == nil && filepath.IsLocal(below) {
			found.root = folder
		}
	}
	if found.root == "" {
		found.root, found.stray = filepath.Dir(d.path), d.URI
	}
	return found
}

// group is the open documents of one project, and what their last check found.
type group struct {
	settings  *settings
	workspace *project.Workspace
	// isStale is set if files have changed on the disk since.
	isStale bool
	// analyses are by the names that findings give their files.
	analyses map[string]*analysis
	// open are the documents of all groups, by the same names.
	open map[string]*document
	// locators are for the files that the findings speak of.
	locators memo.Map[string, *locator]
	// diagnostics are by URI. Files that aren't open have some too.
	diagnostics map[string][]diagnostic
}

// newGroup reads a project. Under a config with a mistake no rule runs: the defaults would bring back what was turned off.
func newGroup(ctx context.Context, at home, s *settings) *group {
	return &group{settings: s, workspace: s.project.NewWorkspace(ctx, at.root, at.stray == "", s.mistake == nil)}
}

// check reads the group's own documents as the lint command would. all has those of every group.
func (g *group) check(ctx context.Context, own, all []*document, minSeverity lint.Severity) {
	g.isStale, g.analyses, g.open, g.locators = false, map[string]*analysis{}, map[string]*document{}, nil
	var open, unsaved []project.File
	for _, d := range slices.Concat(own, all) {
		name, isOwn := filepath.ToSlash(d.name()), slices.Contains(own, d)
		if g.open[name] != nil || !isOwn && d.path == "" {
			continue
		}
		if g.open[name] = d; !isOwn {
			unsaved = append(unsaved, d.file())
			continue
		}
		open = append(open, d.file())
		g.analyses[name] = &analysis{document: d, group: g, isLinted: g.settings.mistake == nil && !g.settings.project.Excluded(d.name())}
	}
	var mu sync.Mutex
	var findings []lint.Finding
	result := g.workspace.Check(ctx, open, unsaved, func(page project.Page) {
		mu.Lock()
		defer mu.Unlock()
		if findings = append(findings, page.Findings...); page.Page != nil && g.analyses[page.File] != nil {
			g.analyses[page.File].page = page.Page
		}
	})
	for _, failure := range result.Failures {
		g.analyses[failure.File].failure = failure
	}
	findings = slices.DeleteFunc(append(findings, result.Findings...), func(f lint.Finding) bool {
		return f.Severity < minSeverity || g.settings.project.Excluded(f.File) || g.settings.project.Excluded(f.Page)
	})
	slices.SortStableFunc(findings, lint.Compare)
	g.sortOut(findings)
}

// sortOut gives each file its diagnostics.
func (g *group) sortOut(findings []lint.Finding) {
	g.diagnostics = map[string][]diagnostic{}
	add := func(uri string, one diagnostic) { g.diagnostics[uri] = append(g.diagnostics[uri], one) }
	for _, a := range g.analyses {
		g.diagnostics[a.URI] = a.failures()
	}
	for _, finding := range findings {
		add(g.uriOf(finding.File), g.diagnostic(finding))
		if a := g.analyses[finding.File]; a != nil {
			a.findings = append(a.findings, finding)
			continue
		}
		// Editors show little of a file that isn't open, so its fault is shown where an open one uses it too.
		for _, use := range finding.Uses() {
			if a := g.analyses[use.File]; a != nil {
				echo := finding
				echo.Location, echo.Related = use.Location, []lint.Related{{Location: finding.Location, Message: "the cause"}}
				echo.Message = "in " + filepath.Base(finding.File) + ": " + finding.Message
				add(a.URI, g.diagnostic(echo))
			}
		}
	}
}

func (g *group) diagnostic(finding lint.Finding) diagnostic {
	var related []relatedInformation
	for _, place := range finding.Related {
		related = append(related, relatedInformation{location{g.uriOf(place.File), g.rangeOf(place.Location)}, report.Printable(place.Message)})
	}
	severities := [...]int{lint.Note: severityInformation, lint.Warning: severityWarning, lint.Error: severityError}
	message := strings.Join(report.Explanation(&finding), "\n")
	return diagnostic{g.rangeOf(finding.Location), severities[finding.Severity], finding.Rule, serverName, message, related}
}

func (g *group) uriOf(name string) string {
	if d := g.open[name]; d != nil {
		return d.URI
	}
	return uriOf(filepath.FromSlash(name))
}

func (g *group) rangeOf(at webmcp.Location) textRange { return g.locatorOf(at.File).textRange(at.Span) }

// locatorOf returns the locator for the editor's text of a file, or else for the disk's.
func (g *group) locatorOf(name string) *locator {
	return g.locators.Get(name, func() *locator {
		if d := g.open[name]; d != nil {
			return newLocator(d.Text)
		}
		content, _ := new(walk.Reader).ReadFile(walk.Disk{}, name) // If it has just gone, the next check clears its findings.
		if file, err := source.Decode(name, content); err == nil {
			return newLocator(file.Text)
		}
		return newLocator("")
	})
}
