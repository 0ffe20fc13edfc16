package lint_test

import (
	"slices"
	"testing"
)

func TestUnrenderedTemplate(t *testing.T) {
	const page = `<form toolname="find_{{ kind }}" tooltitle="<%= title %>" tooldescription="Search {% shop %} for products.">
<label>Words for <?= $a ?> <input name="q" toolparamdescription="{{ hint }}"></label>
<label>Size in {units} or 100%} <input name="size_{{ n }}"></label><button>Go</button></form>`
	describe := func(name string) (found []string) {
		for _, finding := range check(t, name, page) {
			if finding.Rule == "unrendered-template" || finding.Rule == "invalid-tool-name" {
				found = append(found, finding.Severity.String()+" "+finding.Rule+" "+finding.Excerpt.Marked)
			}
		}
		return found
	}
	want := []string{
		`error unrendered-template toolname="find_{{ kind }}"`,
		`warning unrendered-template tooltitle="<%= title %>"`,
		`warning unrendered-template tooldescription="Search {% shop %} for products."`,
		`warning unrendered-template toolparamdescription="{{ hint }}"`,
		`warning unrendered-template name="size_{{ n }}"`,
	}
	if got := describe("dist/page.html"); !slices.Equal(got, want) {
		t.Errorf("built output gave %q", got)
	}
	if got := describe("page.j2"); got != nil {
		t.Errorf("a source gave %q", got)
	}
}
