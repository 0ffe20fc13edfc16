package packaging_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/syntax"
)

// extensions returns every string in the product's source that looks like one.
// The readers keep no list of theirs, so this is where a new one shows up.
func extensions(t *testing.T) []string {
	files, err := doublestar.Glob(os.DirFS(repository), "internal/**/*.go")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, file := range files {
		for _, match := range regexp.MustCompile(`"(\.[a-z][a-z0-9]*)"`).FindAllStringSubmatch(read(t, file), -1) {
			found = append(found, match[1])
		}
	}
	if !slices.Contains(found, ".html") || !slices.Contains(found, ".tsx") {
		t.Fatalf("found only %v", found)
	}
	for _, extension := range syntax.OtherExtensions() {
		found = append(found, "."+extension)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// bearsOnTools reports whether a file is one that a walk reads, or that a page may take data from.
func bearsOnTools(name string) bool { return syntax.Reads(name) || project.IsData(name) }

func TestPreCommitHooksTakeWhatAWalkReads(t *testing.T) {
	hooks := parseYAML[[]struct {
		ID, Entry, Files, Exclude string
		RequireSerial             bool `yaml:"require_serial"`
	}](t, read(t, ".pre-commit-hooks.yaml"))
	if len(hooks) != 2 || hooks[0].ID != "toolform" || hooks[1].ID != "toolform-fix" {
		t.Fatalf("the hooks are %+v", hooks)
	}
	all := extensions(t)
	for _, hook := range hooks {
		if !hook.RequireSerial || !strings.HasPrefix(hook.Entry, "toolform lint --force-exclude --allow-empty --compare-tracked") {
			t.Errorf("%s lacks a setting: %+v", hook.ID, hook)
		}
		files, exclude := regexp.MustCompile(hook.Files), regexp.MustCompile(hook.Exclude)
		for _, extension := range all {
			for _, name := range []string{"src/a" + extension, "A" + strings.ToUpper(extension), "a.d" + extension, "a" + extension + ".orig"} {
				if taken := files.MatchString(name) && !exclude.MatchString(name); taken != bearsOnTools(name) {
					t.Errorf("%s takes %s: %v, and a check does the opposite", hook.ID, name, taken)
				}
			}
		}
	}
}

func TestRecipesTakeWhatAWalkReads(t *testing.T) {
	all := extensions(t)
	for _, start := range []string{"# lefthook.yml", "# .lintstagedrc.yaml"} {
		glob := strings.Split(recipe(t, "hooks.md", start), `"`)[1]
		for _, extension := range all {
			name := "a" + extension
			if taken := doublestar.MatchUnvalidated(glob, name); taken != bearsOnTools(name) {
				t.Errorf("%s takes %s: %v, and a check does the opposite", start, name, taken)
			}
		}
	}
}
