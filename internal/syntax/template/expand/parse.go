package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// template is a parsed file. Pages share it, so it never changes.
type template struct {
	file *source.File
	scan *Scan
	root *statement
	// parent is the name of the template that this one extends, or nil.
	parent *expr.Node
	// declarations are the offsets at which its text, outside its tags, names a tool or the script API.
	declarations []int
	// unreadUses are the names of the templates that it renders by tags which aren't followed.
	unreadUses []string
	// setsEscaping is set if it has an {% autoescape %}.
	setsEscaping bool
}

func (t *template) local(span source.Span) source.Span {
	return source.Span{Start: span.Start - t.file.Base, End: span.End - t.file.Base}
}

func (t *template) slice(span source.Span) string {
	span = t.local(span)
	return t.file.Text[span.Start:max(span.Start, span.End)]
}

func (t *template) mayBeMarkup(span source.Span) bool {
	return span.End > 0 && t.scan != nil && t.scan.MayBeMarkup(t.local(span))
}

// parser turns a scan into statements.
type parser struct {
	*template
	dialect
	// flat are the statements in the order of the source.
	flat []*statement
	// at is the end of the source that is accounted for.
	at int
	// inComponent is set within a component's tag.
	inComponent bool
	// closed is nil until it is needed.
	closed map[string]bool
}

// parse returns the template of a file, or nil if its blocks don't nest.
func parse(file *source.File, scan *Scan, d dialect) *template {
	p := &parser{template: &template{file: file, scan: scan, root: &statement{}}, dialect: d}
	islands := scan.Islands
	for _, next := range scan.Tokens {
		if next.Tag == nil || !d.isBlade || !ascii.HasAnyPrefix(next.Tag.Name, "x-", "x:") || next.Span.Start < p.at {
			continue
		}
		islands = p.addIslands(islands, next.Span.Start)
		islands = p.addComponent(next, islands)
	}
	p.addIslands(islands, len(file.Text))
	// Jinja drops the line end that a file ends in, and Django doesn't.
	if end := len(file.Text); d.language == expr.Jinja && d.lineEnds == mayDropLineEnd && strings.HasSuffix(file.Text, "\n") && file.Base > 0 {
		p.add(source.Span{Start: end - 1, End: end}, &statement{kind: noteStatement, tokens: markup.TokenOf(markup.LooseSpace)})
	}
	if !p.nest() {
		return nil
	}
	return p.template
}

// addIslands adds the text and the islands up to an offset, and returns the islands after it.
func (p *parser) addIslands(islands []*markup.Island, end int) []*markup.Island {
	for ; len(islands) > 0 && islands[0].Span.Start < end; islands = islands[1:] {
		if islands[0].Span.Start >= p.at {
			p.addIsland(islands[0])
		}
	}
	p.addText(end)
	return islands
}

func (p *parser) addText(end int) {
	if p.at < end {
		for at := range mention.All(p.file.Text[p.at:end]) {
			if rest := p.file.Text[p.at+at:]; !p.inComponent && (ascii.HasPrefixFold(rest, "toolname") || markup.StartsAPI(rest)) {
				p.declarations = append(p.declarations, p.at+at)
			}
		}
		p.add(source.Span{Start: p.at, End: end}, &statement{kind: textStatement})
		p.at = end
	}
}

func (p *parser) add(span source.Span, s *statement) {
	s.text, s.span = p.file.Text[span.Start:span.End], p.file.Place(span)
	p.flat = append(p.flat, s)
}

var namedUse = pattern(`^\W*(?:extends|layout|use|component|include\w*)\W*?["']([^"']+)`)

func (p *parser) addIsland(island *markup.Island) {
	before, after, isLoose := p.margins(island)
	p.addText(max(before, p.at))
	var tokens []markup.Token
	for _, next := range island.Tokens {
		if next.Kind == markup.Suppression {
			p.add(next.Span, &statement{kind: noteStatement, tokens: []markup.Token{next}})
		} else if next.Kind != markup.LooseSpace {
			tokens = append(tokens, next)
		}
	}
	byTokens := opaque(tokens)
	statements, isRead := p.read(island, byTokens)
	if !isRead {
		statements = byTokens
		if found := namedUse().FindStringSubmatch(p.file.Text[island.Span.Start:island.Span.End]); found != nil {
			p.unreadUses = append(p.unreadUses, found[1])
		}
	}
	for _, s := range statements {
		if isRead && len(statements) == 1 && len(byTokens) == 1 && byTokens[0].role == s.role {
			s.tokens = byTokens[0].tokens
		} else if isRead && s.kind == printStatement && len(tokens) > 0 {
			s.tokens = markup.TokenOf(markup.MarkupHole)
		}
		if s.role == opens && (s.kind == printStatement || s.kind == opaqueStatement) && s.opener().Kind != markup.OpenBlock {
			s.tokens = append(markup.TokenOf(markup.MarkupHole), markup.Opens("", markup.IfBlock)...)
		}
		p.add(island.Span, s)
	}
	if p.at = after; isLoose {
		p.add(island.Span, &statement{kind: noteStatement, tokens: markup.TokenOf(markup.LooseSpace)})
	}
}

// read returns the statements of an island, if the language's front end knows them. It may add to those that its tokens give.
func (p *parser) read(island *markup.Island, byTokens []*statement) (statements []*statement, isRead bool) {
	if island.Mark == "" || island.Inert {
		return p.readComment(island)
	}
	code := expr.NewParser(p.file, island.Code, p.language)
	var one *statement
	switch {
	case p.language >= expr.PHP && island.Mark[0] == '<', island.Mark == "@php":
		statements, isRead = p.readCode(island.Mark, code)
	case island.Mark[0] == '@':
		one = p.readDirective(island.Mark[1:], code)
	case p.language == expr.Go:
		one = p.readAction(code)
	case island.Mark == "{{", island.Mark == "{!!":
		one = prints(whole(code, code.Expression()))
		one.isRaw = island.Mark == "{!!"
	case p.language == expr.Liquid && code.Take("liquid"):
		statements, isRead = p.readLiquidLines(source.Span{Start: island.Code.End - len(code.Rest()), End: island.Code.End})
	case p.language == expr.Liquid:
		one = p.readLiquid(code)
	default:
		one = p.readJinja(code, byTokens)
	}
	if one != nil {
		return []*statement{one}, true
	}
	if names := p.assignedIn(island); !isRead && len(names) > 0 {
		for _, s := range byTokens {
			s.names = names
		}
		p.add(island.Span, &statement{names: names})
	}
	return statements, isRead
}

// assignedIn returns the variables that code which can't be parsed may set.
func (p *parser) assignedIn(island *markup.Island) (names []string) {
	r := markup.Reader{Text: p.file.Text}
	words, _ := r.LexSpan(island.Code, p.language.Lexed())
	// Of statements in PHP or Ruby, any variable that they name may be changed.
	mayAssign := p.language >= expr.PHP && !strings.Contains(island.Mark, "=") &&
		(words.Find("=", "+=", "<", "for") >= 0 || slices.Contains([]string{"@php", "<?php", "@foreach", "@forelse", "@for", "@while"}, island.Mark))
	inParams := false
	for i, word := range words {
		if word.Text == "|" && p.language == expr.Ruby {
			inParams = words.At(i-1) == "do" || words.At(i-1) == "{"
		}
		if word.Kind == markup.NameLexeme && (mayAssign || inParams || words.At(i-1) == "as") {
			names = append(names, word.Text[:1+len(ascii.WordAt(word.Text, 1))])
		}
	}
	return names
}

// opaque returns the statements that an island's tokens stand for: one for each start, arm or end of a block that reaches beyond it.
func opaque(tokens []markup.Token) (statements []*statement) {
	// reaches has the tokens of such blocks.
	reaches := make([]bool, len(tokens))
	var open [][]int
	for i, next := range tokens {
		last := len(open) - 1
		switch reaches[i] = next.Kind >= markup.OpenBlock; {
		case next.Kind == markup.OpenBlock:
			open = append(open, []int{i})
		case next.Kind == markup.NextArm && last >= 0:
			open[last] = append(open[last], i)
		case next.Kind == markup.CloseBlock && last >= 0:
			for _, j := range append(open[last], i) {
				reaches[j] = false
			}
			open = open[:last]
		}
	}
	start := 0
	flush := func(end int, as role) {
		if start < end {
			statements = append(statements, &statement{role: as, tokens: tokens[start:end]})
		}
		start = end
	}
	for i, next := range tokens {
		switch {
		case !reaches[i]:
		case next.Kind == markup.OpenBlock:
			flush(i+1, opens)
		case next.Kind == markup.NextArm:
			flush(i, stands)
			flush(i+1, divides)
			statements[len(statements)-1].isElse = next.Otherwise
		default:
			flush(i, stands)
			flush(i+1, closes)
		}
	}
	flush(len(tokens), stands)
	return statements
}

// margins returns the source that an island takes out of the output, with the white space that the engine drops
// around it. isLoose is set if a line end after it is dropped or not as the engine's settings have it.
func (p *parser) margins(island *markup.Island) (start, end int, isLoose bool) {
	start, end = island.Span.Start, island.Span.End
	all := p.file.Text
	isStatement := !slices.Contains([]string{"{{", "{!!", "<%=", "<%=="}, island.Mark) && !strings.HasPrefix(all[start:], "{{")
	if !isStatement || len(island.Tokens) == 1 && island.Tokens[0].Kind == markup.Literal && island.Mark == "" {
		return start, end, false
	}
	lineStart := len(strings.TrimRight(all[:start], " \t"))
	dropsIndent := p.lineEnds == dropsLine && (lineStart == 0 || all[lineStart-1] == '\n')
	switch rest := strings.TrimLeft(all[end:], " \t"); {
	case p.lineEnds == dropsLineEnd && !slices.Contains([]string{"@php", "@verbatim", "@endverbatim"}, strings.TrimSpace(all[start:end])):
		end = afterLineEnd(all, end)
	case dropsIndent && all[end-1] == '\n':
		start = lineStart
	case dropsIndent && ascii.HasAnyPrefix(rest, "\n", "\r\n"):
		start, end = lineStart, ascii.LineEnd(all, end)
	case p.lineEnds == mayDropLineEnd:
		isLoose = ascii.HasAnyPrefix(rest, "\n", "\r\n")
	}
	return start, end, isLoose
}

// afterLineEnd returns the offset after the line end that is at an offset, if one is.
func afterLineEnd(all string, at int) int {
	if ascii.HasAnyPrefix(all[at:], "\n", "\r\n") {
		return ascii.LineEnd(all, at)
	}
	return at
}

// nest puts each statement into its block, and reports whether every end has a start.
func (p *parser) nest() bool {
	open := []*statement{p.root}
	for _, s := range p.flat {
		block := open[len(open)-1]
		switch s.role {
		case stands, opens:
			arm := block
			if len(block.arms) > 0 {
				arm = block.arms[len(block.arms)-1]
			}
			if arm.body = append(arm.body, s); s.role == opens {
				s.isBlock, open = true, append(open, s)
			}
		case divides:
			block.arms = append(block.arms, s)
		case closes:
			if len(open) == 1 || (block.written == nil) != (s.written == nil) {
				return false
			}
			block.end, open = s, open[:len(open)-1]
			p.finish(block)
		}
		if len(open) > dom.MaxDepth || len(p.root.arms) > 0 {
			return false
		}
	}
	return len(open) == 1
}

// finish completes a block whose arms are all known.
func (p *parser) finish(block *statement) {
	if block.kind == switchStatement && p.language == expr.PHP {
		dropBreaks(block)
	}
	// A tag whose value would leave out its further arms can't stand for them.
	if len(block.arms) > 0 && (block.kind == printStatement || block.kind == effectStatement) {
		block.value = &expr.Node{}
	}
}
