package browser_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/internal/browser/browsertest"
)

var record = flag.Bool("record", false, "rewrite the answers in fixtures/conformance from the browser")

// TestRecordedAnswers checks that each fixture's answer is still the browser's.
func TestRecordedAnswers(t *testing.T) {
	session := browsertest.Start(t)
	oracle := session.Oracle(t)
	pages, err := filepath.Glob("../../fixtures/conformance/*/*.html")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no conformance pages: %v", err)
	}
	for _, page := range pages {
		markup, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := oracle.Ask(t.Context(), markup); err != nil {
			t.Fatalf("%s: %v", page, err)
		}
		answer, err := oracle.AskAgain(t.Context())
		if err != nil {
			t.Fatalf("%s: %v", page, err)
		}
		file := strings.TrimSuffix(page, ".html") + ".json"
		if *record {
			if err := os.WriteFile(file, answer, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		recorded, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(recorded, answer) {
			session.Differs(t, "%s", udiff.Unified(file, session.Version, string(recorded), string(answer)))
		}
	}
}
