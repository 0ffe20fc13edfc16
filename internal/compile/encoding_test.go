package compile_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/webmcp"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const page = "<meta charset=CHARSET>\n<p>WORD</p>\n<form toolname=t tooldescription=d><label>WORD <input name=a></label></form>"
	for name, c := range map[string]struct {
		encoding               encoding.Encoding
		charset, word, lineEnd string
	}{
		"UTF-8":     {unicode.UTF8, "utf-8", "😀é", "\n"},
		"BOM, CRLF": {unicode.UTF8BOM, "utf-8", "😀é", "\r\n"},
		"CR":        {unicode.UTF8, "utf-8", "日本", "\r"},
		"UTF-16LE":  {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "utf-8", "😀é", "\r\n"},
		"UTF-16BE":  {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "utf-16", "😀é", "\n"},
		"Latin-1":   {charmap.Windows1252, "iso-8859-1", "é€", "\r\n"},
		"Shift JIS": {japanese.ShiftJIS, "shift_jis", "日本", "\n"},
	} {
		content, err := c.encoding.NewEncoder().String(strings.NewReplacer("CHARSET", c.charset, "WORD", c.word, "\n", c.lineEnd).Replace(page))
		if err != nil {
			t.Fatal(err)
		}
		compiled := compileHTML(t, content)
		parameter := compiled.Tools[0].Parameters[0]
		if at := compiled.Document.File.Position(parameter.Span.Start); parameter.Description != c.word || at != (webmcp.Position{Line: 3, Column: 53}) {
			t.Errorf("%s: got %q at %v", name, parameter.Description, at)
		}
	}
}

func TestBytesThatAreNoPageAreRefused(t *testing.T) {
	withoutBOM, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String("<form toolname=t tooldescription=d>")
	if err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{withoutBOM, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"} {
		if _, err := compile.File("page.html", []byte(content), compile.Options{}); err == nil || !strings.Contains(err.Error(), "binary") {
			t.Errorf("%q gave %v", content, err)
		}
	}
}
