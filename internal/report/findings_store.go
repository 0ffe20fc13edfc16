package report

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
)

// FindingStore keeps a run's findings. One that many pages repeat costs about
// twenty bytes each time. Add is safe for concurrent use.
type FindingStore struct {
	mu       sync.Mutex
	wordings numbering[wording]
	excerpts numbering[lint.Excerpt]
	// files has, for each finding, varints: its wording's number, its excerpt's, its place and those of its edits.
	files map[string][]byte
}

// wording is a finding without its places. Each item of a list ends in NUL, so that it can be a map's key.
type wording struct {
	rule, message, help, tool, notes string
	category                         lint.Category
	severity                         lint.Severity
	fixTitle, editTexts              string
	safety                           lint.Safety
	subject                          uint64
}

// numbering keeps each distinct value once.
type numbering[T comparable] struct {
	values  []T
	numbers map[T]int
}

func (n *numbering[T]) of(value T) int {
	number, known := n.numbers[value]
	if !known {
		number, n.values = len(n.values), append(n.values, value)
		n.numbers[value] = number
	}
	return number
}

// Add keeps findings, which must all be of one file.
func (s *FindingStore) Add(findings ...lint.Finding) {
	if len(findings) == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files == nil {
		s.files, s.wordings.numbers, s.excerpts.numbers = map[string][]byte{}, map[wording]int{}, map[lint.Excerpt]int{}
	}
	var packed []byte
	put := func(numbers ...int) {
		for _, n := range numbers {
			packed = binary.AppendUvarint(packed, uint64(n))
		}
	}
	for _, f := range findings {
		put(s.wordings.of(wordingOf(f)), s.excerpts.of(f.Excerpt), f.Span.Start, f.Span.End, f.Line, f.Column, f.EndLine, f.EndColumn)
		if f.Fix != nil {
			for _, e := range f.Fix.Edits {
				put(e.Span.Start, e.Span.End, e.Line, e.Column, e.EndLine, e.EndColumn)
			}
		}
	}
	s.files[findings[0].File] = append(s.files[findings[0].File], packed...)
}

func wordingOf(f lint.Finding) wording {
	words := wording{rule: f.Rule, message: f.Message, help: f.Help, tool: f.Tool, category: f.Category, severity: f.Severity, notes: joinItems(f.Notes), subject: f.Subject}
	if f.Fix != nil {
		texts := make([]string, len(f.Fix.Edits))
		for i, edit := range f.Fix.Edits {
			texts[i] = edit.Text
		}
		words.fixTitle, words.safety, words.editTexts = f.Fix.Title, f.Fix.Safety, joinItems(texts)
	}
	return words
}

func joinItems(items []string) string {
	var joined strings.Builder
	for _, item := range items {
		joined.WriteString(strings.ReplaceAll(item, "\x00", "\uFFFD") + "\x00")
	}
	return joined.String()
}

func splitItems(joined string) []string {
	if joined == "" {
		return nil
	}
	return strings.Split(joined[:len(joined)-1], "\x00")
}

// unpack appends the findings of one file.
func (s *FindingStore) unpack(findings []lint.Finding, file string) []lint.Finding {
	packed := s.files[file]
	next := func() int {
		n, size := binary.Uvarint(packed)
		packed = packed[size:]
		return int(n)
	}
	place := func() (span compiler.Span, line, column, endLine, endColumn int) {
		return compiler.Span{Start: next(), End: next()}, next(), next(), next(), next()
	}
	for len(packed) > 0 {
		words := s.wordings.values[next()]
		f := lint.Finding{
			Rule: words.rule, Category: words.category, Severity: words.severity, Message: words.message, Help: words.help,
			File: file, Tool: words.tool, Subject: words.subject, Notes: splitItems(words.notes), Excerpt: s.excerpts.values[next()],
		}
		f.Span, f.Line, f.Column, f.EndLine, f.EndColumn = place()
		if words.editTexts != "" {
			f.Fix = &lint.Fix{Title: words.fixTitle, Safety: words.safety}
		}
		for _, text := range splitItems(words.editTexts) {
			edit := lint.Edit{Text: text}
			edit.Span, edit.Line, edit.Column, edit.EndLine, edit.EndColumn = place()
			f.Fix.Edits = append(f.Fix.Edits, edit)
		}
		findings = append(findings, f)
	}
	return findings
}

// All yields the findings in the order of [lint.Sort].
func (s *FindingStore) All(yield func(lint.Finding) bool) {
	var findings []lint.Finding
	for _, file := range slices.Sorted(maps.Keys(s.files)) {
		findings = s.unpack(findings[:0], file)
		lint.Sort(findings)
		for _, finding := range findings {
			if !yield(finding) {
				return
			}
		}
	}
}
