package browser_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/browsertest"
	"github.com/toolform/toolform/internal/testkit/pagegen"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

var (
	pageCount = flag.Int("pages", 400, "how many pages TestDifferential generates, half of them with broken nesting")
	firstSeed = flag.Uint64("seed", 1, "the seed of TestDifferential's first page of each half")
)

// brokenPerMismatch is the target for pages with broken nesting: at most one mismatch in so many.
const brokenPerMismatch = 1000

// verdict is how the compiler's answer for a page compares with the browser's.
type verdict int

const (
	equal     verdict = iota
	equalOnce         // equal once the browser has retaken its schemas
	unsteady          // equal on another load, of a page that has a tool name twice
	declined          // the compiler gave an error or an incomplete tool, not a wrong answer
	mismatch
)

// TestDifferential compares the compiler with the browser on generated pages.
func TestDifferential(t *testing.T) {
	t.Parallel()
	session := browsertest.Start(t)
	oracle := session.Oracle(t)
	for _, mode := range []pagegen.Mode{pagegen.WellFormed, pagegen.Broken} {
		pages := *pageCount / 2
		var counts [mismatch + 1]int
		for seed := *firstSeed; seed < *firstSeed+uint64(pages); seed++ {
			page := pagegen.Generate(seed, mode)
			result, _, _ := compare(t, oracle, page)
			counts[result]++
			if result != mismatch {
				continue
			}
			// Another version may differ on every page, and shrinking takes seconds.
			if session.Modelled() || counts[mismatch] <= 3 {
				page = pagegen.Shrink(page, func(smaller pagegen.Page) bool {
					result, _, _ := compare(t, oracle, smaller)
					return result == mismatch
				})
				_, ours, theirs := compare(t, oracle, page)
				t.Logf("%v seed %d shrinks to %q\ncompiler %s\nbrowser  %s", mode, seed, page, ours, theirs)
			}
		}
		t.Logf("%d %v pages: %d equal, %d equal after a fresh snapshot, %d on another load, %d declined, %d mismatched",
			pages, mode, counts[equal], counts[equalOnce], counts[unsteady], counts[declined], counts[mismatch])
		allowed := 0
		if mode == pagegen.Broken {
			allowed = pages / brokenPerMismatch
		}
		if counts[mismatch] > allowed {
			session.Differs(t, "%d %v pages differ, and %d may", counts[mismatch], mode, allowed)
		}
		if counts[declined] > 1+pages/50 {
			t.Errorf("the compiler declined %d of %d %v pages", counts[declined], pages, mode)
		}
	}
}

func compare(t *testing.T, oracle *browser.Oracle, page pagegen.Page) (result verdict, ours, theirs string) {
	t.Helper()
	markup := []byte(page.String())
	compiled, err := compile.File("page.html", markup, compile.Options{Syntax: "html"})
	if err != nil || slices.ContainsFunc(compiled.Tools, func(tool *compile.Tool) bool { return !tool.Complete() }) {
		return declined, "", ""
	}
	tools := schema.Array{}
	for _, tool := range compiled.Tools {
		tools = append(tools, schema.Object{
			{Key: "name", Value: schema.String(tool.Name)},
			{Key: "title", Value: schema.String(tool.Title)},
			{Key: "description", Value: schema.String(tool.Description)},
			{Key: "inputSchema", Value: tool.InputSchema},
		})
	}
	ours = schema.Format(tools)
	compact := func(answer []byte, err error) string {
		var value schema.Value
		if err == nil {
			value, err = schema.Parse(answer)
		}
		if err != nil {
			t.Fatalf("%v on %q", err, markup)
		}
		return schema.Format(value)
	}
	// On a busy machine the browser now and then gives a name to the later of two forms.
	loads := 1
	if slices.ContainsFunc(compiled.OmittedForms, func(form compile.OmittedForm) bool { return form.Reason == webmcp.DuplicateName }) {
		loads = 6
	}
	for result = equal; loads > 0; loads, result = loads-1, unsteady {
		if theirs = compact(oracle.Ask(t.Context(), markup)); theirs == ours {
			return result, ours, theirs
		}
		if theirs = compact(oracle.AskAgain(t.Context())); theirs == ours {
			return max(result, equalOnce), ours, theirs
		}
	}
	return mismatch, ours, theirs
}
