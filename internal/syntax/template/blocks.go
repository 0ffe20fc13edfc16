package template

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// A server template's blocks need not nest with its elements: each arm of a
// conditional may open a form that one end tag closes. This file gives each
// token its branch, and rewrites such arms so that one parse stands for all.

// armTags are the tags that an arm leaves unmatched, as indices of tokens.
type armTags struct{ ends, starts []int }

type block struct {
	opener markup.Token
	// outer is the branch that the block stands in.
	outer *dom.Branch
	arms  []armTags
	// exhaustive is set when one of the arms is always rendered.
	exhaustive bool
}

type branchAssigner struct {
	*markup.Reader
	tokens []markup.Token
	blocks []*block
	branch *dom.Branch
	// form is the start tag of the open form, as an index, or -1.
	form int
}

// assignBranches returns the tokens with their branches. With strict, a block that is never closed is a fault.
func assignBranches(r *markup.Reader, tokens []markup.Token, strict bool) []markup.Token {
	w := &branchAssigner{Reader: r, tokens: make([]markup.Token, 0, len(tokens)), blocks: []*block{{arms: []armTags{{}}}}, form: -1}
	for _, next := range tokens {
		switch next.Kind {
		case markup.OpenBlock:
			if len(w.blocks) > dom.MaxDepth {
				r.FailTooDeep(next.Span.Start)
				return nil
			}
			w.open(next)
		case markup.NextArm:
			w.nextArm(next)
		case markup.CloseBlock:
			w.closeNamed(next, strict)
		case markup.StartTag:
			w.start(next)
		case markup.EndTag:
			w.end(next)
		default:
			w.add(next)
		}
	}
	for strict && len(w.blocks) > 1 {
		w.failOpenBlock()
		w.blocks = w.blocks[:len(w.blocks)-1]
	}
	return w.tokens
}

func (w *branchAssigner) top() *block { return w.blocks[len(w.blocks)-1] }

func (w *branchAssigner) arm() *armTags { return &w.top().arms[len(w.top().arms)-1] }

func (w *branchAssigner) name(i int) string { return dom.Lower(w.tokens[i].Tag.Name) }

func (w *branchAssigner) add(next markup.Token) int {
	next.Branch = w.branch
	w.tokens = append(w.tokens, next)
	return len(w.tokens) - 1
}

// failOpenBlock reports the innermost block, unless it is of a kind that may be a lone tag.
func (w *branchAssigner) failOpenBlock() {
	if opener := w.top().opener; w.Fault == nil && opener.Block != markup.PlainBlock && opener.Block != markup.LayoutBlock {
		w.FailUnclosed(opener.Span.Start, w.File.Excerpt(opener.Span).Marked)
	}
}

func (w *branchAssigner) open(opener markup.Token) {
	how := opener.Block
	if how == markup.LayoutBlock && w.form >= 0 {
		w.add(markup.Token{Kind: markup.MarkupHole, Span: opener.Span})
		how = markup.IfBlock
	}
	w.blocks = append(w.blocks, &block{opener: opener, outer: w.branch, arms: []armTags{{}}})
	if how != markup.PlainBlock && how != markup.LayoutBlock {
		w.branch = &dom.Branch{Parent: w.branch, Loop: how == markup.LoopBlock, Apart: how == markup.MacroBlock && w.form < 0, Span: opener.Span}
	}
	w.add(opener)
}

func (w *branchAssigner) nextArm(next markup.Token) {
	if len(w.blocks) == 1 {
		return
	}
	current := w.top()
	// A block with arms is a conditional, whatever its name.
	current.arms, current.exhaustive = append(current.arms, armTags{}), next.Otherwise
	w.branch = &dom.Branch{Parent: current.outer, Span: next.Span}
	w.add(next)
}

// closeNamed closes the innermost block of the closer's name, or of any if it has none.
func (w *branchAssigner) closeNamed(closer markup.Token, strict bool) {
	depth := len(w.blocks) - 1
	for depth > 0 && closer.Text != "" && w.blocks[depth].opener.Text != closer.Text {
		depth--
	}
	for depth > 0 && len(w.blocks) > depth {
		if strict && len(w.blocks) > depth+1 {
			w.failOpenBlock()
		}
		w.close(closer)
	}
}

func (w *branchAssigner) close(closer markup.Token) {
	closed := w.top()
	w.blocks, w.branch = w.blocks[:len(w.blocks)-1], closed.outer
	w.add(closer)

	uneven := slices.DeleteFunc(slices.Clone(closed.arms), func(a armTags) bool { return len(a.ends)+len(a.starts) == 0 })
	if len(uneven) > 1 && w.alike(uneven) {
		uneven = []armTags{w.merge(uneven, closed.exhaustive && len(uneven) == len(closed.arms))}
	}
	for _, left := range uneven {
		for _, end := range left.ends {
			w.match(end)
		}
		w.push(left.starts...)
	}
	if closed.opener.Tag != nil {
		w.end(markup.Token{Kind: markup.EndTag, Span: closer.Span, Tag: &markup.Tag{Name: "form", Templated: true}})
	}
}

// alike reports whether the arms all open, or all close, the same elements.
func (w *branchAssigner) alike(arms []armTags) bool {
	sameName := func(a, b int) bool { return w.name(a) == w.name(b) }
	return !slices.ContainsFunc(arms, func(a armTags) bool {
		return len(a.starts) > 0 && len(a.ends) > 0 ||
			!slices.EqualFunc(a.starts, arms[0].starts, sameName) || !slices.EqualFunc(a.ends, arms[0].ends, sameName)
	})
}

// merge keeps the first arm's start tags and the last arm's end tags, to stand for those of all.
func (w *branchAssigner) merge(arms []armTags, always bool) armTags {
	kept := armTags{starts: arms[0].starts, ends: arms[len(arms)-1].ends}
	for i := 1; i < len(arms); i++ {
		for j, start := range arms[i].starts {
			absorb(w.tokens[kept.starts[j]].Tag, w.tokens[start].Tag)
			// A fix would reach only one of the tags.
			w.Frozen = append(w.Frozen, w.tokens[kept.starts[j]].Span, w.tokens[start].Span)
			if w.form == start {
				w.form = kept.starts[j]
			}
			w.drop(start)
		}
		for _, end := range arms[i-1].ends {
			w.drop(end)
		}
	}
	for _, i := range slices.Concat(kept.starts, kept.ends) {
		if always {
			w.tokens[i].Branch = w.branch
		}
	}
	return kept
}

// drop leaves a token that renders nothing in the place of a tag.
func (w *branchAssigner) drop(i int) { w.tokens[i].Kind = markup.NextArm }

// absorb makes unknown whatever differs in another tag that may be rendered in t's place.
func absorb(t, other *markup.Tag) {
	if t.Templated = true; len(t.Attrs) > dom.MaxDepth {
		t.AddSpread(other.Place)
		return
	}
	theirs := map[string]dom.Attr{}
	for _, given := range markup.Distinct(other.Attrs) {
		theirs[given.Name] = given
	}
	var merged []markup.Attr
	for _, ours := range markup.Distinct(t.Attrs) {
		given, shared := theirs[ours.Name]
		ours.Optional = ours.Optional || !shared || given.Optional
		ours.Computed = ours.Computed || shared && (given.Computed || given.Value != ours.Value)
		merged = append(merged, markup.Attr{Attr: ours})
		delete(theirs, ours.Name)
	}
	for _, given := range markup.Distinct(other.Attrs) {
		if _, added := theirs[given.Name]; added {
			given.Optional = true
			merged = append(merged, markup.Attr{Attr: given})
		}
	}
	if t.Attrs = merged; t.Spread == nil {
		t.Spread = other.Spread
	}
}

func (w *branchAssigner) start(next markup.Token) {
	i := w.add(next)
	name := w.name(i)
	if name == "form" {
		w.form = i
	}
	// An element whose end tag may be left out says nothing about its arm.
	if !markup.IsVoid(name) && !next.Tag.SelfClosing && !slices.Contains(markup.OptionalEnds, name) {
		w.push(i)
	}
}

func (w *branchAssigner) push(starts ...int) {
	current := w.arm()
	current.starts = append(current.starts, starts...)
	current.starts = current.starts[max(len(current.starts)-dom.MaxDepth, 0):]
}

func (w *branchAssigner) end(next markup.Token) {
	i := w.add(next)
	name := w.name(i)
	if name == "form" {
		w.form = -1
	}
	if !slices.Contains(markup.OptionalEnds, name) {
		w.match(i)
	}
}

// match pairs an end tag with its start tag in the current arm, or leaves it to the block around.
func (w *branchAssigner) match(end int) {
	current, name := w.arm(), w.name(end)
	for i, start := range slices.Backward(current.starts) {
		if w.name(start) != name {
			continue
		}
		current.starts = current.starts[:i]
		// If the element may stay open, it may hold more than it seems to.
		if !w.tokens[end].Branch.Covers(w.tokens[start].Branch) && w.tokens[start].Branch.Covers(w.tokens[end].Branch) &&
			slices.Contains([]string{"form", "select", "label", "fieldset"}, name) {
			w.tokens[end].Tag.MayStayOpen = true
		}
		return
	}
	if len(w.blocks) > 1 && len(current.ends) < dom.MaxDepth {
		current.ends = append(current.ends, end)
	}
}
