package lint_test

import "testing"

func TestACommentCoversAFormattingElementAndNothingAfterIt(t *testing.T) {
	const comment = `<!-- toolform-ignore invalid-tool-name: a demonstration -->`
	const form = `<form toolname="a b" tooldescription="Search the site." toolautosubmit></form>`
	testRule(t, "invalid-tool-name", []ruleCase{
		{"inside", comment + `<b>` + form + `</b>`, nil},
		{"after", comment + `<a href="/">Home</a>` + form, anError},
	})
}
