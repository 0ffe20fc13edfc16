package compiler_test

import (
	"os"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
)

// BenchmarkCheck times the Go API, from bytes to findings, on a 100 KB page.
func BenchmarkCheck(b *testing.B) {
	form, err := os.ReadFile("../bench/form.html")
	if err != nil {
		b.Fatal(err)
	}
	const head = `<!doctype html><html lang="en"><head><title>Manual</title></head><body>`
	article := strings.Repeat(`<section id="s"><h2>Heading</h2><p class="text">Some <a href="/a#b">linked</a> text, for reading.</p></section>`, 900)
	linter, err := lint.New(lint.Config{})
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct{ name, page string }{
		{"form only", string(form)},
		{"no tools", head + article},
		{"header", head + string(form) + article},
		{"footer", head + article + string(form)},
	} {
		b.Run(c.name, func(b *testing.B) {
			content := []byte(c.page)
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				page, err := compiler.Compile("page.html", content, compiler.Options{})
				if err != nil {
					b.Fatal(err)
				}
				linter.Check(page)
			}
		})
	}
}
