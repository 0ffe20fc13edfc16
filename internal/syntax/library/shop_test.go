package library_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/lint"
)

// The shop's design system hides card fields, a box that starts ticked and a honeypot.
func TestShop(t *testing.T) {
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var site compile.Page
	var got strings.Builder
	for _, name := range []string{"forms/Checkout.tsx", "forms/Contact.tsx"} {
		options := compile.Options{FS: os.DirFS(string(fixtures) + "shop")}
		page, err := compile.File(name, []byte(fixtures.Read(t, "shop/"+name)), options)
		if err != nil {
			t.Fatal(err)
		}
		site.Tools = append(site.Tools, page.Tools...)
		fmt.Fprintln(&got, agreetest.Unknowns(page))
		for _, finding := range linter.Check(agreetest.Public(page)) {
			fmt.Fprintf(&got, "  %s:%d %s: %s\n    %s\n", finding.File, finding.Line, finding.Rule, finding.Message, finding.Help)
		}
	}
	agreetest.Check(t, &site, readAnswers(t)["shop/App.tsx "])
	const golden = "findings-shop.txt"
	if *update {
		fixtures.Write(t, golden, got.String())
	}
	if difference := udiff.Unified(golden, "got", fixtures.Read(t, golden), got.String()); difference != "" {
		t.Error(difference)
	}
}
