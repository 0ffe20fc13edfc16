package html

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
)

// Outline is the markup that bears on a file's tools: its forms and labels,
// every tag or text that mentions WebMCP, and the elements around them.
type Outline struct {
	file *source.File
	// Parts are the ranges of the file that are kept, in order. None is empty.
	Parts []source.Span
	text  string
}

// Skim finds a file's outline. It has every script if one may register a tool or handle a form's
// submission. They share their variables, so any of them may hold a part of that, or change one.
func Skim(file *source.File) *Outline {
	text := file.Text
	namesAPI := slices.ContainsFunc(file.Mentions(), func(at int) bool { return text[at]|0x20 == 'm' })
	if needsScripts := namesAPI && strings.Contains(text, "registerTool") || mention.OfCancelledSubmit(text); !needsScripts {
		if outline := skim(file, nil); !outline.holds("onsubmit") {
			return outline
		}
	}
	return SkimWithScripts(file)
}

// SkimWithScripts finds an outline that has every script.
func SkimWithScripts(file *source.File) *Outline {
	text := file.Text
	var scripts []int
	for at := range mention.Word(text, "script") {
		if at > 0 && text[at-1] == '<' {
			scripts = append(scripts, at)
		}
	}
	return skim(file, scripts)
}

// holds reports whether the outline has a word in any letter case.
func (o *Outline) holds(word string) bool {
	for range mention.Word(o.Text(), word) {
		return true
	}
	return false
}

// skim keeps what bears on the tools, and the tags at some further offsets.
func skim(file *source.File, further []int) *Outline {
	s := newSkimmer(file.Text, slices.Concat(file.Mentions(), further))
	tidy := s.run()
	if s.droppedReferent(tidy) {
		s.drops = nil
	}
	outline := &Outline{file: file, Parts: make([]source.Span, 0, len(s.drops)+1)}
	start := 0
	for _, drop := range append(s.drops, source.Span{Start: len(file.Text)}) {
		if start < drop.Start {
			outline.Parts = append(outline.Parts, source.Span{Start: start, End: drop.Start})
		}
		start = drop.End
	}
	return outline
}

// Parse reads the outline into a tree. Its tools and their positions are those of the whole file's.
func (o *Outline) Parse() (*dom.Document, error) { return parseRanges(o.file, o.Parts) }

// Text returns the parts joined by a byte that no text holds.
func (o *Outline) Text() string {
	if o.text == "" {
		parts := make([]string, len(o.Parts))
		for i, part := range o.Parts {
			parts[i] = o.file.Slice(part)
		}
		o.text = strings.Join(parts, "\xff")
	}
	return o.text
}

// droppedReferent reports whether a for or form attribute that matters may mean an element that was dropped.
func (s *skimmer) droppedReferent(tidy bool) bool {
	if !tidy {
		s.noteLaterReferences()
	}
	if s.hasFormAttr || len(s.references) == 0 {
		return s.hasFormAttr
	}
	// A character reference could spell any id.
	isPlain := func(value string) bool { return !strings.ContainsAny(value, "&\r\x00") }
	const kept, dropped = 1, 2
	found := make(map[string]int, len(s.references))
	for _, ref := range s.references {
		found[s.text[ref.value.Start:ref.value.End]] = 0
	}
	drops := s.drops
	for _, id := range s.ids {
		for len(drops) > 0 && drops[0].End <= id.Start {
			drops = drops[1:]
		}
		value, where := s.text[id.Start:id.End], kept
		if len(drops) > 0 && drops[0].Contains(id.Start) {
			where = dropped
		}
		if _, referred := found[value]; referred {
			found[value] |= where
		} else if !isPlain(value) {
			return true
		}
	}
	return slices.ContainsFunc(s.references, func(ref reference) bool {
		value := s.text[ref.value.Start:ref.value.End]
		// Past untidy markup, ids and forms are out of sight.
		if !tidy {
			return found[value]&dropped != 0 || !isPlain(value)
		}
		return found[value] == kept|dropped || ref.inForm && found[value] != kept || !isPlain(value)
	})
}

// noteLaterReferences adds what looks like a reference in the part that the tokenizer didn't reach.
func (s *skimmer) noteLaterReferences() {
	for _, at := range s.hits {
		if s.text[at]|0x20 == 'f' {
			// An id is short, and the bound keeps a run of unclosed values linear.
			place := readAttr(s.text[:min(at+1024, len(s.text))], at)
			s.references = append(s.references, reference{value: place.Value})
			s.hasFormAttr = s.hasFormAttr || place.Name.End-at == len("form")
		}
	}
}
