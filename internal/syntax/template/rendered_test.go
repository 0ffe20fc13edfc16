package template_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/internal/testkit/browsertest"
	"github.com/toolform/toolform/schema"
)

const fixtures agreetest.Fixtures = "../../../fixtures/templates/"

var (
	pagesFile = flag.String("pages", "", "record the browser's answers for the rendered pages in this `file`; see record.sh")
	update    = flag.Bool("update", false, "rewrite unknowns.txt")
)

// TestRecord writes one line for each distinct answer that a source's renderings get.
func TestRecord(t *testing.T) {
	if *pagesFile == "" {
		t.Skip("fixtures/templates/record.sh runs this")
	}
	var pages map[string][]string
	if err := json.Unmarshal(read(t, *pagesFile), &pages); err != nil {
		t.Fatal(err)
	}
	oracle := browsertest.Start(t).Oracle(t)
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		for _, page := range pages[name] {
			if _, err := oracle.Ask(t.Context(), []byte(page)); err != nil {
				t.Fatal(err)
			}
			answer, err := oracle.AskAgain(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			line := schema.Format(schema.Object{}.With("source", schema.String(name)).With("tools", parseJSON(t, answer))) + "\n"
			if !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	fixtures.Write(t, "answers.jsonl", strings.Join(lines, ""))
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func parseJSON(t *testing.T, text []byte) schema.Value {
	t.Helper()
	value, err := schema.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestWhatIsKnownIsWhatTheBrowserGets(t *testing.T) { fixtures.CheckAnswers(t) }

func TestNoMoreIsUnknownThanBefore(t *testing.T) { fixtures.CheckUnknowns(t, *update) }
