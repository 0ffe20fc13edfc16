package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/toolform/toolform/lint"
)

func TestNearestConfigGovernsEachFile(t *testing.T) {
	e := start(t, fullCapabilities)
	e.save("toolform.toml", `exclude = ["drafts"]
[[overrides]]
paths = ["old site/**"]
rules = { autosubmit-value = "warning" }
[[overrides]]
selector = "h1 ~ form"
paths = ["selected.html"]
rules = { autosubmit-value = "off" }`)
	e.save("shop/toolform.toml", "[rules]\nautosubmit-value = 'off'")
	for name, want := range map[string]int{"a.html": severityError, "old site/a.html": severityWarning, "selected.html": 0, "drafts/deep/a.html": 0, "shop/a.html": 0} {
		got := 0
		for _, found := range e.open(e.uri(name), faultyPage) {
			got = found.Severity
		}
		if got != want {
			t.Errorf("%s has a finding of severity %d, want %d", name, got, want)
		}
		if e.hover(e.uri(name), faultyPage, "<form") == nil {
			t.Errorf("%s has no hover", name)
		}
	}
}

func TestConfigChangesArePickedUp(t *testing.T) {
	e := start(t, fullCapabilities)
	uri, configURI := e.uri("pages/a.html"), e.uri("toolform.toml")
	saveConfig := func(text string) {
		e.save("toolform.toml", text)
		e.ticks <- time.Time{}
	}
	e.open(uri, faultyPage)

	const mistaken = "[rules]\nautosubmit-valeu = 'off'"
	saveConfig(mistaken)
	if found := e.await(configURI); len(found) != 1 || found[0].Range.Start.Line != 1 || !strings.Contains(found[0].Message, "autosubmit-value") {
		t.Errorf("the config has %+v", found)
	}
	if found := e.await(uri); len(found) != 1 || !strings.Contains(found[0].Message, "toolform.toml:2: ") {
		t.Errorf("the page has %+v", found)
	}
	e.edit(uri, contentChange{Text: "<p>No tools</p>"})
	if found := e.await(uri); len(found) > 0 {
		t.Errorf("a page without tools has %+v", found)
	}
	if len(e.messages) != 1 || !strings.Contains((<-e.messages).Message, "toolform.toml:2: ") {
		t.Error("the mistake was not shown exactly once")
	}
	e.edit(uri, contentChange{Text: faultyPage})
	e.await(uri)

	saveConfig("[rules]\nautosubmit-value = 'off'")
	if found := append(e.await(configURI), e.await(uri)...); len(found) > 0 {
		t.Errorf("once mended: %+v", found)
	}

	saveConfig(mistaken)
	e.await(uri)
	if err := os.Remove(filepath.Join(e.folder, "toolform.toml")); err != nil {
		t.Fatal(err)
	}
	e.ticks <- time.Time{}
	if found := append(e.await(uri), e.await(configURI)...); codes(found) != "autosubmit-value" {
		t.Errorf("once removed: %+v", found)
	}
}

func TestNotesAreShownOnRequest(t *testing.T) {
	for minSeverity, want := range map[lint.Severity]int{lint.Warning: 0, lint.Note: 1} {
		e := connect(t, minSeverity)
		e.initialize(noCapabilities)
		e.save("toolform.toml", "[rules]\nautosubmit-value = 'note'")
		if found := e.open(e.uri("a.html"), faultyPage); len(found) != want || want > 0 && found[0].Severity != severityInformation {
			t.Errorf("from %v up: got %+v", minSeverity, found)
		}
	}
}
