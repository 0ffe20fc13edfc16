package expand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// part is a piece of the output: text, or an island that stands for what only rendering can tell.
type part struct {
	text string
	// span is the source that text is a copy of, or else the tag that printed it.
	span             source.Span
	isCopy, isIsland bool
	// tokens are an island's. Any spans in them count from the start of the file, which is at base.
	tokens []markup.Token
	base   int
	// origin is that of a value.
	origin source.Span
	via    *use
	// standIn is the macro whose definition gave the part, with no arguments known.
	standIn *statement
}

// formState is where the output stands in relation to forms.
type formState struct {
	isOpen, inStartTag, isTool bool
	// count is the number of forms that were opened.
	count int
}

// mayBeTool reports whether what is written next may be part of a tool.
func (f formState) mayBeTool() bool { return f.isOpen && (f.isTool || f.inStartTag) }

func (f *formState) pass(written string) {
	lower := dom.Lower(written)
	switch start, end := strings.LastIndex(lower, "<form"), strings.LastIndex(lower, "</form"); {
	case start > end:
		*f, written = formState{isOpen: true, inStartTag: true, count: f.count + 1}, written[start:]
	case end >= 0:
		f.isOpen = false
	}
	f.isTool = f.isTool || f.isOpen && mention.InText(written)
	f.inStartTag = f.inStartTag && !strings.Contains(written, ">")
}

func (e *expander) write(parts ...part) {
	for _, p := range parts {
		// A step for each line or so, which bounds the size of the output.
		e.steps += 1 + len(p.text)/64
		if !p.isIsland {
			e.form.pass(p.text)
		} else if e.form.isOpen {
			e.hasTagInForm = true
		}
	}
	e.out = append(e.out, parts...)
}

// capture returns what run writes, and keeps it out of the output.
func (e *expander) capture(run func()) value {
	outer, form := e.out, e.form
	e.out = nil
	run()
	captured := value{kind: rendered, parts: e.out, isSafe: true}
	form.count = e.form.count
	e.out, e.form = outer, form
	return captured
}

// writeText writes text that the tag at hand gives.
func (e *expander) writeText(written string, origin source.Span) {
	if written != "" {
		e.write(part{text: written, span: e.tag.span, origin: origin, via: e.via})
	}
}

// writeIsland writes tokens for a tag. Two computed attributes count as equal if their text is,
// so the island's text is the tag's own only as long as that stands for no other value than the one named.
func (e *expander) writeIsland(at *statement, name string, origin source.Span, tokens ...markup.Token) {
	if name == "" {
		name = e.nameOf(at.text)
	}
	spelt, isKnown := e.spellings[name]
	if !isKnown {
		if spelt = at.text; e.isSpelling[spelt] {
			spelt += fmt.Sprintf("#%d", len(e.spellings))
		}
		e.spellings[name], e.isSpelling[spelt] = spelt, true
	}
	e.write(part{text: spelt, span: at.span, isIsland: true, tokens: tokens, origin: origin, via: e.via})
}

// writeTokens writes what a tag gives when nothing is known of its values.
func (e *expander) writeTokens(at *statement) {
	if len(at.tokens) == 0 {
		return
	}
	e.writeIsland(at, "", source.Span{}, at.tokens...)
	written := &e.out[len(e.out)-1]
	if slices.ContainsFunc(at.tokens, func(t markup.Token) bool { return t.Tag != nil }) {
		written.text, written.isCopy, written.base = at.text, true, e.template.file.Base
	}
	for _, next := range at.tokens {
		if next.Kind <= markup.EndTag && next.Tag != nil && next.Tag.Name == "form" {
			e.form = formState{isOpen: next.Kind == markup.StartTag, isTool: true, count: e.form.count + 1}
		}
	}
}

// writeArms writes a conditional of which any arm may be rendered.
func (e *expander) writeArms(name string, isExhaustive bool, arms ...func()) {
	tokens := markup.Opens("", markup.IfBlock)
	for i, arm := range arms {
		e.writeIsland(e.tag, name, source.Span{}, tokens...)
		arm()
		tokens = markup.Arm(isExhaustive && i == len(arms)-2)
	}
	e.writeIsland(e.tag, name, source.Span{}, markup.Closes("")...)
}

// writeIf writes something unless the condition is certain to fail.
func (e *expander) writeIf(condition verdict, write func()) {
	switch condition {
	case yes:
		write()
	case maybe:
		e.writeArms("", false, write)
	case no:
	}
}

// print writes a value. An unknown one is a hole of the given kind, unless it is known to be text or markup.
func (e *expander) print(v value, escapes bool, hole markup.Kind) {
	escapes = escapes && !v.isSafe
	if e.steps++; e.isSpent() {
		return
	}
	switch v.kind {
	case undefined:
	case null, boolean, number, text:
		written := e.stringify(v)
		if escapes {
			written = escaper.Replace(written)
		}
		// Go sees that a value has no quotes around it.
		if last := len(e.out) - 1; e.language == expr.Go && last >= 0 && strings.HasSuffix(e.out[last].text, "=") && escapes {
			written = strings.ReplaceAll(written, " ", "&#32;")
		}
		e.writeText(written, v.origin)
	case joined:
		for _, item := range v.items {
			e.print(item, escapes, hole)
		}
	case either:
		var arms []func()
		for _, one := range v.items {
			arms = append(arms, func() { e.print(one, escapes, hole) })
		}
		e.writeArms(v.text, true, arms...)
	case rendered:
		e.write(v.parts...)
	case mapping:
		if v.isBag {
			e.printBag(v)
			return
		}
		fallthrough
	default:
		if v.isMarkup != maybe {
			hole = [...]markup.Kind{yes: markup.MarkupHole, no: markup.TextHole}[v.isMarkup]
		}
		e.writeIsland(e.tag, v.text, v.origin, markup.Token{Kind: hole, Variable: v.isMarkup == maybe && e.tag.isVariable()})
	}
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#039;")

// stringify returns a scalar as the language prints it.
func (e *expander) stringify(v value) string {
	switch {
	case v.kind == null && e.language == expr.Jinja:
		return "None"
	case v.kind != boolean:
	case e.language == expr.Jinja:
		return capitalize(v.text)
	case e.language == expr.PHP, e.language == expr.Twig:
		return strings.NewReplacer("true", "1", "false", "").Replace(v.text)
	}
	return v.text
}

// printAttribute writes an attribute that a helper makes, unless its value is one that leaves it out.
func (e *expander) printAttribute(name string, v value, escapes bool, isPresent func(value) verdict) {
	e.writeIf(v.holds(isPresent), func() {
		e.writeText(" "+name+`="`, v.origin)
		e.print(v, escapes, markup.TextHole)
		e.writeText(`"`, v.origin)
	})
}

// isEmptyOutput says whether parts give nothing but ignored characters.
func isEmptyOutput(parts []part, ignored string) verdict {
	answer, depth := yes, 0
	for _, p := range parts {
		if !p.isIsland && strings.Trim(p.text, ignored) != "" && depth == 0 {
			return no
		}
		for _, next := range p.tokens {
			switch next.Kind {
			case markup.Suppression:
				continue
			case markup.OpenBlock:
				depth++
			case markup.CloseBlock:
				depth--
			default:
			}
			answer = maybe
		}
	}
	return answer
}

// trimOutput removes the white space at the start of some output and, with bothEnds, at its end.
// It stops at an island.
func trimOutput(parts []part, bothEnds bool) []part {
	parts = slices.Clone(parts)
	trimEnd := func(trim func(p *part)) {
		for i := range parts {
			p := &parts[i]
			if p.isIsland && p.tokens[0].Kind != markup.Suppression {
				return
			} else if !p.isIsland {
				if trim(p); p.text != "" {
					return
				}
			}
		}
	}
	trimEnd(func(p *part) {
		rest := strings.TrimLeft(p.text, ascii.Spaces)
		if p.isCopy {
			p.span.Start += len(p.text) - len(rest)
		}
		p.text = rest
	})
	if bothEnds {
		slices.Reverse(parts)
		trimEnd(func(p *part) { p.text = strings.TrimRight(p.text, ascii.Spaces) })
		slices.Reverse(parts)
	}
	return slices.DeleteFunc(parts, func(p part) bool { return p.text == "" })
}
