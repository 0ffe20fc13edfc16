package lsp

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/schema"
)

// hoverText builds Markdown or plain text. Whatever comes from the page must go
// through code, prose or schema, so that it can't become a link or an image.
type hoverText struct {
	markdown   bool
	paragraphs []string
}

func (t *hoverText) content() markupContent {
	kind := kindPlainText
	if t.markdown {
		kind = kindMarkdown
	}
	return markupContent{kind, strings.Join(t.paragraphs, "\n\n")}
}

func (t *hoverText) paragraph(text string) { t.paragraphs = append(t.paragraphs, text) }

func (t *hoverText) fact(label, clause string) { t.paragraph(t.strong(label+":") + " " + clause + ".") }

func (t *hoverText) strong(text string) string {
	if t.markdown {
		return "**" + text + "**"
	}
	return text
}

func (t *hoverText) code(text string) string {
	if t.markdown {
		return report.CodeSpan(text)
	}
	return `"` + report.Printable(text) + `"`
}

func (t *hoverText) prose(text string) string {
	if t.markdown {
		return report.EscapeMarkdown(text)
	}
	return report.Printable(text)
}

// schema adds a block of JSON. No line of JSON starts with a backtick, so none can close the block.
func (t *hoverText) schema(object schema.Object) {
	const mostLines = 400
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(schema.Format(object)), "", "  ") // Format writes valid JSON.
	lines := strings.Split(indented.String(), "\n")
	cut := max(len(lines)-mostLines, 0)
	lines = lines[:len(lines)-cut]
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	block := strings.Join(lines, "\n")
	if t.markdown {
		block = "```json\n" + block + "\n```"
	}
	t.paragraph(block)
	if cut > 0 {
		t.paragraph(report.Count(cut, "more line") + ": " + t.code("toolform schema --format json") + " prints them.")
	}
}
