package lint_test

import (
	"fmt"
	"log"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
)

func compile(name, markup string) *compiler.Page {
	page, err := compiler.Compile(name, []byte(markup), compiler.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return page
}

func Example() {
	linter, err := lint.New(lint.Config{})
	if err != nil {
		log.Fatal(err)
	}
	page := compile("help.html", `<form toolname="search_help" tooldescription="Find help articles.">
<input name="q" placeholder="Keywords"><button>Search</button></form>`)
	for _, finding := range linter.Check(page) {
		fmt.Printf("%s:%d:%d: %s: %s\n", finding.File, finding.Line, finding.Column, finding.Severity, finding.Message)
		fmt.Printf("%s fix inserts%s\n", finding.Fix.Safety, finding.Fix.Edits[0].Text)
	}
	// Output:
	// help.html:2:8: warning: parameter "q" of tool "search_help" has no description
	// unsafe fix inserts toolparamdescription="Keywords"
}

func ExampleConfig() {
	linter, err := lint.New(lint.Config{
		Levels:    map[string]lint.Severity{"naming": lint.Error},
		Overrides: []lint.Override{{Paths: []string{"archive"}, Levels: map[string]lint.Severity{"vague-name": lint.Note}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"index.html", "archive/index.html"} {
		page := compile(name, `<form toolname="form1" tooldescription="Show the opening hours." toolautosubmit></form>`)
		fmt.Println(name, linter.Check(page)[0].Severity)
	}
	// Output:
	// index.html error
	// archive/index.html note
}

func ExampleSite() {
	linter, err := lint.New(lint.Config{})
	if err != nil {
		log.Fatal(err)
	}
	const start = `<form toolname="search" tooldescription="Find help articles." toolautosubmit><label>Keywords `
	site := linter.NewSite()
	site.Check(compile("a.html", start+`<input name="q">`))
	site.Check(compile("b.html", start+`<input name="query">`))
	for finding := range site.Compare {
		fmt.Println(finding.File+":", finding.Message)
	}
	// Output:
	// b.html: tool "search" differs from the tool of that name in a.html
}
