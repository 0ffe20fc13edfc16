package jsx_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/toolform/toolform/internal/testkit/agreetest"
)

const fixtures agreetest.Fixtures = "../../../fixtures/jsx/"

var update = flag.Bool("update", false, "rewrite unknowns.txt")

// minified returns a script as a bundler would leave it, with its JSX kept.
func minified(t *testing.T, name, content string) string {
	t.Helper()
	loader := api.LoaderTSX
	switch filepath.Ext(name) {
	case ".html":
		return content
	case ".ts":
		loader = api.LoaderTS
	}
	result := api.Transform(content, api.TransformOptions{
		Loader: loader, JSX: api.JSXPreserve, TsconfigRaw: `{"compilerOptions": {"verbatimModuleSyntax": true}}`,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		t.Fatal(result.Errors[0].Text)
	}
	return string(result.Code)
}

func TestWhatIsKnownIsWhatTheBrowserGets(t *testing.T) { fixtures.CheckAnswers(t, minified) }

func TestNoMoreIsUnknownThanBefore(t *testing.T) { fixtures.CheckUnknowns(t, *update) }
