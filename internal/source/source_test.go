package source_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

func TestDecode(t *testing.T) {
	padding := strings.Repeat(" ", 2000)
	for name, c := range map[string]struct{ content, want string }{
		"empty":             {"", ""},
		"late UTF-8":        {padding + "é", padding + "é"},
		"BOM":               {"\xef\xbb\xbfé", "é"},
		"UTF-16LE":          {"\xff\xfe<\x00\xe9\x00", "<é"},
		"UTF-16BE":          {"\xfe\xff\x00<\x00\xe9", "<é"},
		"undeclared":        {"\xe9\x80", "é€"},
		"Shift JIS":         {"<meta charset=shift_jis>\x93\xfa", "<meta charset=shift_jis>日"},
		"UTF-8 with a slip": {"é" + padding + "\xff", "é" + padding + "\uFFFD"},
	} {
		file, err := source.Decode("f", []byte(c.content))
		if err != nil || file.Text != c.want {
			t.Errorf("%s: got %q, %v", name, file.Text, err)
		}
	}
	if _, err := source.Decode("f", make([]byte, source.MaxSize+1)); !errors.Is(err, source.ErrTooLarge) {
		t.Errorf("a file over the limit gave %v", err)
	}
}

func TestPositionCountsLinesAndCodePoints(t *testing.T) {
	pieces := []string{"\n", "\r\n", "\r", "é", "😀", "a", strings.Repeat("😀x", 409), strings.Repeat("a", 2047)}
	for seed := range 200 {
		parts := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12).Example(seed)
		file := &source.File{Text: strings.Join(parts, "")}
		offset := 0
		for _, part := range parts {
			offset += len(part)
			if strings.HasPrefix(file.Text[offset-1:], "\r\n") {
				continue
			}
			lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Text[:offset]), "\n")
			want := source.Position{Line: len(lines), Column: utf8.RuneCountInString(lines[len(lines)-1]) + 1}
			if got := file.Position(offset); got != want {
				t.Fatalf("seed %d, offset %d: got %v, want %v", seed, offset, got, want)
			}
		}
	}
}

func TestExcerptStaysOnOneShortLine(t *testing.T) {
	file := &source.File{Text: "one\r\n  <a\r\nb>"}
	if got, want := file.Excerpt(source.Span{Start: 7, End: 13}), (webmcp.Excerpt{Before: "  ", Marked: "<a"}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	file = &source.File{Text: strings.Repeat("日", 10_000)}
	got := file.Excerpt(source.Span{Start: 3000, End: 9000})
	whole := got.Before + got.Marked + got.After
	if len(whole) > 220 || !utf8.ValidString(whole) || !strings.HasPrefix(whole, "…") || !strings.HasSuffix(whole, "…") {
		t.Errorf("got %q", got)
	}
}

func TestDeriveKeepsTypesApartAndNotesWhatWasRead(t *testing.T) {
	tree := &source.Tree{FS: fstest.MapFS{"a": {Data: []byte("text")}}}
	for range 2 {
		project := &source.Project{Tree: tree}
		text := source.Derive(project, "key", func() string { return project.File("a").Text })
		if number := source.Derive(project, "key", func() int { return 1 }); text != "text" || number != 1 || !project.Read["a"] {
			t.Errorf("got %q and %d, having read %v", text, number, project.Read)
		}
	}
}
