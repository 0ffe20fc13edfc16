package markup

import (
	"iter"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
)

// This file finds tools by the text alone, for a file whose syntax isn't known or that can't be parsed.

// ElementsAround yields the source of each element of this name that holds a wanted mention. They don't overlap.
func ElementsAround(text string, mentions []int, name string, wanted func(rest string) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		done := 0
		for _, at := range mentions {
			if at < done || !wanted(text[at:]) {
				continue
			}
			start := openTag(text[done:at], name)
			if start < 0 {
				done = at
				continue
			}
			start, done = done+start, at+endTagIn(text[at:], name)
			if !yield(text[start:done]) {
				return
			}
		}
	}
}

// StartsDeclaration reports whether text starts with an attribute that makes a form a tool.
func StartsDeclaration(text string) bool {
	return ascii.HasPrefixFold(text, "toolname") || ascii.HasPrefixFold(text, "tooldescription")
}

// StartsAPI reports whether text starts with the name of the script API.
func StartsAPI(text string) bool { return strings.HasPrefix(text, "modelContext") }

// openTag returns where the element of this name starts that is still open at the end of text, or -1.
func openTag(text, name string) int {
	for at := strings.LastIndexByte(text, '<'); at >= 0; at = strings.LastIndexByte(text[:at], '<') {
		rest, isEnd := strings.CutPrefix(text[at+1:], "/")
		if ascii.HasPrefixFold(rest, name) && ascii.WordAt(rest, len(name)) == "" && !strings.HasPrefix(rest[len(name):], "-") {
			if isEnd {
				break
			}
			return at
		}
	}
	return -1
}

// endTagIn returns where the first end tag of this name is, or the length of text.
func endTagIn(text, name string) int {
	for at := ascii.Index(text, 0, "</"); at >= 0; at = ascii.Index(text, at+1, "</") {
		if startsName(text[at+len("</"):], name) {
			return at
		}
	}
	return len(text)
}

// DeclaresTool reports whether text has a form tag with a tool's name or
// description as an attribute. It needs no parse, so it can judge a broken file.
func DeclaresTool(text string) bool {
	for form := range ElementsAround(text, slices.Sorted(mention.All(text)), "form", StartsDeclaration) {
		// A plain tag ends at its ">", and any before the next one starts.
		if end := strings.IndexAny(form[1:], `>{<"'`) + 1; form[end] == '>' {
			form = form[:end]
		}
		for at := ascii.Index(form, 1, "<"); at >= 0 && at+1 < len(form); at = ascii.Index(form, at+1, "<") {
			if ascii.IsLetter(form[at+1]) {
				form = form[:at]
				break
			}
		}
		for at := range mention.All(form) {
			after := form[ascii.Skip(form, at+len(ascii.WordAt(form, at)), ascii.Spaces+"]"):]
			if StartsDeclaration(form[at:]) && strings.HasPrefix(after, "=") && !ascii.IsWordByte(form[at-1]) {
				return true
			}
		}
	}
	return false
}

// registersTool reports whether text has a script element that registers a tool.
func registersTool(text string) bool {
	for script := range ElementsAround(text, slices.Sorted(mention.All(text)), "script", StartsAPI) {
		if strings.Contains(script, "registerTool") {
			return true
		}
	}
	return false
}
