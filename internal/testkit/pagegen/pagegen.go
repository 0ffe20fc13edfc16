// Package pagegen makes random pages of tool forms for tests. A seed always
// gives the same page.
package pagegen

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Mode says how carefully a page is nested.
type Mode int

const (
	// WellFormed pages close every element in order, and put none where the
	// parser would move or drop it. Their attribute values are as odd as any.
	WellFormed Mode = iota
	// Broken pages are well-formed ones with tags dropped, moved and strewn in.
	Broken
)

func (m Mode) String() string {
	if m == Broken {
		return "broken"
	}
	return "well-formed"
}

// Token is a tag or a piece of text.
type Token struct {
	// Text is the text itself, or the name of a start tag if IsStart is set.
	// End tags and comments count as text.
	Text    string
	IsStart bool
	// Attributes are written as they are, such as `name="a"`.
	Attributes []string
}

// Page is a page in pieces, so that it can be shrunk.
type Page []Token

// String returns the page's markup.
func (p Page) String() string {
	var markup strings.Builder
	for _, token := range p {
		if !token.IsStart {
			markup.WriteString(token.Text)
			continue
		}
		markup.WriteString("<" + token.Text)
		for _, attribute := range token.Attributes {
			markup.WriteString(" " + attribute)
		}
		markup.WriteString(">")
	}
	return markup.String()
}

// Generate returns the page for a seed.
func Generate(seed uint64, mode Mode) Page {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(mode)))} //nolint:gosec // Tests want repeatable numbers.
	g.document()
	if mode == Broken {
		g.damage()
	}
	return g.page
}

// Shrink removes tokens and attributes for as long as the page still fails,
// and returns a page from which no single one can be removed.
func Shrink(page Page, fails func(Page) bool) Page {
	for {
		before := len(page.String())
		page = shrinkList(page, func(tokens []Token) bool { return fails(tokens) })
		for i, token := range page {
			page[i].Attributes = shrinkList(token.Attributes, func(attributes []string) bool {
				trial := slices.Clone(page)
				trial[i].Attributes = attributes
				return fails(trial)
			})
		}
		if len(page.String()) == before {
			return page
		}
	}
}

// shrinkList tries to remove ever shorter runs of items. It returns a new list.
func shrinkList[T any](items []T, fails func([]T) bool) []T {
	items = slices.Clone(items)
	for size := (len(items) + 1) / 2; size > 0; size /= 2 {
		for start := 0; start < len(items); {
			if trial := slices.Concat(items[:start], items[min(start+size, len(items)):]); fails(trial) {
				items = trial
			} else {
				start += size
			}
		}
	}
	return items
}
