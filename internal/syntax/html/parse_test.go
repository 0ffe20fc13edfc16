package html

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// awkward are texts in which a mark or probe could change what the parser does.
var awkward = []string{
	`<div </form>x`, `<input =">" name=a>`, `<input  = x>`, `<pre></form>` + "\nx", `<script>if(a<b)</script><p>x`,
	`<!-- > <a--><p>x`, `<!-- > </form --><p>x`, `<a title="> <form x" href=y>z`, `<a title=">" href=x<input >y`,
	`<svg><title/><input name=a>`, `<svg><![CDATA[> <a]]>x`, `<textarea><form></form><i>x</textarea>y`, `<title>a<b></title>`,
	`<script><!--<script></script><form>--></script>x`, `<b><b><b><b><p>x</b>y`, `<b toolname=x><p>y</b>`, `<br/><input/name=a/>`,
	`<table>x<form>y</form><tr><td>z`, `<plaintext><form></form>`, `<input a=1 A=2 b c='3'd="4">`, `<body a=1><body b=2>`,
	"<p a\x00b=1 c=2>", `<!--toolform-ignore x--><p>`, `<form`, `</form`, `<form a="`,
}

// departsFromLibrary finds where Chromium, which we follow, differs from the
// library: shadow roots, and which newline at the start of an element is dropped.
var departsFromLibrary = regexp.MustCompile(`(?is)shadowrootmode|<(pre|listing|textarea).*(>&#|</?form.*>[\r\n&])`)

func describeLibraryTree(out *strings.Builder, n *html.Node) {
	for child := range n.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			out.WriteString(child.Data)
		case html.ElementNode:
			attrs := map[string]string{}
			for _, attr := range child.Attr {
				attrs[strings.TrimPrefix(attr.Namespace+":", ":")+attr.Key] = attr.Val
			}
			fmt.Fprintf(out, "<%s %q>", child.Data, attrs)
			describeLibraryTree(out, child)
			out.WriteString("</>")
		default:
		}
	}
}

func describeTree(out *strings.Builder, n *dom.Node) {
	if n.Content != nil {
		describeTree(out, n.Content)
	}
	for _, child := range n.Children {
		switch child.Kind {
		case dom.Text:
			out.WriteString(child.Text)
		case dom.Element, dom.Foreign:
			attrs := map[string]string{}
			for _, attr := range child.Attrs {
				attrs[attr.Name] = attr.Value
			}
			fmt.Fprintf(out, "<%s %q>", child.Name, attrs)
			describeTree(out, child)
			out.WriteString("</>")
		default:
		}
	}
}

// FuzzMarking checks that marks leave no trace in the tree, and that every span covers what it says.
func FuzzMarking(f *testing.F) {
	for _, text := range awkward {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		file := &source.File{Text: text}
		if _, err := Parse(file); err != nil {
			return
		}
		tree, _ := build(file, []source.Span{{End: len(text)}}, false)
		for n := range tree.document.Root.All() {
			checkSpans(t, file, n)
		}
		if departsFromLibrary.MatchString(text) {
			return
		}
		plain, err := html.Parse(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		var got, want strings.Builder
		describeTree(&got, tree.document.Root)
		describeLibraryTree(&want, plain)
		if got.String() != want.String() {
			t.Errorf("%q\n got %q\nwant %q", text, &got, &want)
		}
	})
}

func checkSpans(t *testing.T, file *source.File, n *dom.Node) {
	t.Helper()
	if isControl := n.Is("form") || n.Is("input") || n.Is("select"); isControl && n.Span.End == 0 {
		t.Errorf("%q: <%s> has no span", file.Text, n.Name)
	}
	if n.Span.End == 0 || n.Kind != dom.Element || n.Is("html") || n.Is("body") {
		return
	}
	if tag := dom.Lower(file.Slice(n.Span)); !strings.HasPrefix(tag, "<"+n.Name) || !strings.HasSuffix(tag, ">") {
		t.Errorf("%q: the span of <%s> is %q", file.Text, n.Name, tag)
	}
	for _, attr := range n.Attrs {
		if name := dom.Lower(file.Slice(attr.NameSpan)); name != attr.Name && !strings.Contains(attr.Name, "\uFFFD") {
			t.Errorf("%q: the span of %s is %q", file.Text, attr.Name, name)
		}
		if value := file.Slice(attr.ValueSpan); value != attr.Value && !strings.ContainsAny(value, "&\r\x00") && attr.Span.End > 0 {
			t.Errorf("%q: the span of the value %q is %q", file.Text, attr.Value, value)
		}
	}
}

func TestWhatCannotBeParsedWholeIsAnError(t *testing.T) {
	var unclosed strings.Builder
	for i := range 400 {
		fmt.Fprintf(&unclosed, "<b class=%d>", i)
	}
	for text, want := range map[string]string{
		strings.Repeat("<div>", 600):                               "limit of 512",
		"\n<svg><foreignObject><template></template><form>":        "line 2: a <template> inside SVG",
		strings.Repeat("<br>", MaxElements+1):                      "more elements than the limit",
		"<p>" + unclosed.String() + strings.Repeat("<p>x", 20_000): "more elements than the limit",
	} {
		if _, err := Parse(&source.File{Text: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}
