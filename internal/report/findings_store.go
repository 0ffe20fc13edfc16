package report

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unique"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
)

// FindingStore keeps a run's findings. One that many pages repeat costs only
// its place each time. Add is safe for concurrent use.
type FindingStore struct {
	mu    sync.Mutex
	files map[string][]storedFinding
}

// wording is a finding without its places. Lists are joined by NUL, so that it can be shared.
type wording struct {
	rule, message, help, tool, notes string
	category                         lint.Category
	severity                         lint.Severity
	fixTitle, editTexts              string
	safety                           lint.Safety
}

type storedFinding struct {
	wording unique.Handle[wording]
	excerpt unique.Handle[lint.Excerpt]
	// places has the finding's, then those of its edits.
	places []storedPlace
}

type storedPlace struct{ start, end, line, column, endLine, endColumn int32 }

func storePlace(span compiler.Span, line, column, endLine, endColumn int) storedPlace {
	return storedPlace{int32(span.Start), int32(span.End), int32(line), int32(column), int32(endLine), int32(endColumn)}
}

func (p storedPlace) unpack() (span compiler.Span, line, column, endLine, endColumn int) {
	return compiler.Span{Start: int(p.start), End: int(p.end)}, int(p.line), int(p.column), int(p.endLine), int(p.endColumn)
}

// Add keeps findings, which must all be of one file.
func (s *FindingStore) Add(findings ...lint.Finding) {
	if len(findings) == 0 {
		return
	}
	stored := make([]storedFinding, len(findings))
	for i, finding := range findings {
		stored[i] = store(finding)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files == nil {
		s.files = map[string][]storedFinding{}
	}
	s.files[findings[0].File] = append(s.files[findings[0].File], stored...)
}

func store(f lint.Finding) storedFinding {
	words := wording{rule: f.Rule, message: f.Message, help: f.Help, tool: f.Tool, category: f.Category, severity: f.Severity}
	for _, note := range f.Notes {
		words.notes += strings.ReplaceAll(note, "\x00", `\x00`) + "\x00"
	}
	var edits []lint.Edit
	if f.Fix != nil {
		words.fixTitle, words.safety, edits = f.Fix.Title, f.Fix.Safety, f.Fix.Edits
	}
	places := append(make([]storedPlace, 0, 1+len(edits)), storePlace(f.Span, f.Line, f.Column, f.EndLine, f.EndColumn))
	texts := make([]string, len(edits))
	for i, edit := range edits {
		places, texts[i] = append(places, storePlace(edit.Span, edit.Line, edit.Column, edit.EndLine, edit.EndColumn)), edit.Text
	}
	words.editTexts = strings.Join(texts, "\x00")
	return storedFinding{unique.Make(words), unique.Make(f.Excerpt), places}
}

func (s storedFinding) restore(file string) lint.Finding {
	words := s.wording.Value()
	f := lint.Finding{
		Rule: words.rule, Category: words.category, Severity: words.severity, Message: words.message, Help: words.help,
		File: file, Tool: words.tool, Excerpt: s.excerpt.Value(),
	}
	f.Span, f.Line, f.Column, f.EndLine, f.EndColumn = s.places[0].unpack()
	if words.notes != "" {
		f.Notes = strings.Split(strings.TrimSuffix(words.notes, "\x00"), "\x00")
	}
	if len(s.places) > 1 {
		f.Fix = &lint.Fix{Title: words.fixTitle, Safety: words.safety}
		for i, text := range strings.SplitN(words.editTexts, "\x00", len(s.places)-1) {
			edit := lint.Edit{Text: text}
			edit.Span, edit.Line, edit.Column, edit.EndLine, edit.EndColumn = s.places[i+1].unpack()
			f.Fix.Edits = append(f.Fix.Edits, edit)
		}
	}
	return f
}

// All yields the findings in the order of [lint.Sort].
func (s *FindingStore) All(yield func(lint.Finding) bool) {
	files := make([]string, 0, len(s.files))
	for file := range s.files {
		files = append(files, file)
	}
	slices.SortFunc(files, cmp.Compare)
	var findings []lint.Finding
	for _, file := range files {
		findings = findings[:0]
		for _, stored := range s.files[file] {
			findings = append(findings, stored.restore(file))
		}
		lint.Sort(findings)
		for _, finding := range findings {
			if !yield(finding) {
				return
			}
		}
	}
}
