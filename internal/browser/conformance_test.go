package browser_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/internal/testkit/browsertest"
)

var record = flag.Bool("record", false, "rewrite the answers in fixtures/conformance from the browser")

// TestRecordedAnswers checks that each fixture's answer is still the browser's.
func TestRecordedAnswers(t *testing.T) {
	t.Parallel()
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
		file := strings.TrimSuffix(page, ".html") + ".json"
		recorded, _ := os.ReadFile(file) // A new page has none.
		var answer []byte
		// The winner among forms of one name can vary, so a new answer must last a few loads.
		for load := 0; load == 0 || load < 3 && !bytes.Equal(recorded, answer); load++ {
			if _, err = oracle.Ask(t.Context(), markup); err == nil {
				answer, err = oracle.AskAgain(t.Context())
			}
			if err != nil {
				t.Fatalf("%s: %v", page, err)
			}
		}
		switch {
		case bytes.Equal(recorded, answer):
		case *record:
			if err := os.WriteFile(file, answer, 0o644); err != nil {
				t.Fatal(err)
			}
		default:
			session.Differs(t, "%s", udiff.Unified(file, session.Version, string(recorded), string(answer)))
		}
	}
}
