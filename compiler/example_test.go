package compiler_test

import (
	"fmt"
	"log"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/schema"
)

func ExampleCompile() {
	html := `<form toolname="book_table" tooldescription="Book a table.">
  <label>Guests <input type="number" name="guests" min="1" required></label>
  <input type="file" name="voucher">
</form>`
	page, err := compiler.Compile("book.html", []byte(html), compiler.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, tool := range page.Tools {
		fmt.Println(tool.Name, schema.Format(tool.InputSchema))
		for _, omission := range tool.Omissions {
			at := page.Position(omission.Control.Node.Span.Start)
			fmt.Printf("%d:%d: %s is left out: %s\n", at.Line, at.Column, omission.Control.Key, omission.Reason.Explain())
		}
	}
	// Output:
	// book_table {"type":"object","properties":{"guests":{"type":"number","minimum":1,"multipleOf":1,"description":"Guests"}},"required":["guests"]}
	// 3:3: voucher is left out: an agent can't fill a file input
}
