package template

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// A server template's blocks need not nest with its elements: each arm of a
// conditional may open a form that one end tag closes. This file gives each
// token its branch, and rewrites such arms so that one parse stands for all.

// armTags are the tags that an arm leaves unmatched, as indices of tokens.
type armTags struct{ ends, starts []int }

type block struct {
	opener token
	// outer is the branch that the block stands in.
	outer *dom.Branch
	arms  []armTags
	// exhaustive is set when one of the arms is always rendered.
	exhaustive bool
}

type weaver struct {
	*reader
	woven  []token
	blocks []*block
	branch *dom.Branch
	// form is the start tag of the open form, as an index, or -1.
	form int
}

// weave returns the tokens with their branches. With strict, a block that is never closed is a fault.
func (r *reader) weave(tokens []token, strict bool) []token {
	w := &weaver{reader: r, woven: make([]token, 0, len(tokens)), blocks: []*block{{arms: []armTags{{}}}}, form: -1}
	for _, next := range tokens {
		switch next.kind {
		case openBlock:
			if len(w.blocks) > maxDepth {
				r.failTooDeep(next.span.Start)
				return nil
			}
			w.open(next)
		case nextArm:
			w.nextArm(next)
		case closeBlock:
			w.closeNamed(next, strict)
		case startTag:
			w.start(next)
		case endTag:
			w.end(next)
		default:
			w.add(next)
		}
	}
	for strict && len(w.blocks) > 1 {
		w.failOpenBlock()
		w.blocks = w.blocks[:len(w.blocks)-1]
	}
	return w.woven
}

func (w *weaver) top() *block { return w.blocks[len(w.blocks)-1] }

func (w *weaver) arm() *armTags { return &w.top().arms[len(w.top().arms)-1] }

func (w *weaver) name(i int) string { return dom.Lower(w.woven[i].tag.name) }

func (w *weaver) add(next token) int {
	next.branch = w.branch
	w.woven = append(w.woven, next)
	return len(w.woven) - 1
}

// failOpenBlock reports the innermost block, unless it is of a kind that may be a lone tag.
func (w *weaver) failOpenBlock() {
	if opener := w.top().opener; w.fault == nil && opener.shape != once && opener.shape != wrapped {
		w.failUnclosed(opener.span.Start, w.file.Excerpt(opener.span).Marked)
	}
}

func (w *weaver) open(opener token) {
	how := opener.shape
	if how == wrapped && w.form >= 0 {
		w.add(token{kind: markupHole, span: opener.span})
		how = conditional
	}
	w.blocks = append(w.blocks, &block{opener: opener, outer: w.branch, arms: []armTags{{}}})
	if how != once && how != wrapped {
		w.branch = &dom.Branch{Parent: w.branch, Loop: how == loop, Apart: how == defined && w.form < 0, Span: opener.span}
	}
	w.add(opener)
}

func (w *weaver) nextArm(next token) {
	if len(w.blocks) == 1 {
		return
	}
	current := w.top()
	// A block with arms is a conditional, whatever its name.
	current.arms, current.exhaustive = append(current.arms, armTags{}), next.otherwise
	w.branch = &dom.Branch{Parent: current.outer, Span: next.span}
	w.add(next)
}

// closeNamed closes the innermost block of the closer's name, or of any if it has none.
func (w *weaver) closeNamed(closer token, strict bool) {
	depth := len(w.blocks) - 1
	for depth > 0 && closer.text != "" && w.blocks[depth].opener.text != closer.text {
		depth--
	}
	for depth > 0 && len(w.blocks) > depth {
		if strict && len(w.blocks) > depth+1 {
			w.failOpenBlock()
		}
		w.close(closer)
	}
}

func (w *weaver) close(closer token) {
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
	if closed.opener.tag != nil {
		w.end(token{kind: endTag, span: closer.span, tag: &tag{name: "form", templated: true}})
	}
}

// alike reports whether the arms all open, or all close, the same elements.
func (w *weaver) alike(arms []armTags) bool {
	sameName := func(a, b int) bool { return w.name(a) == w.name(b) }
	return !slices.ContainsFunc(arms, func(a armTags) bool {
		return len(a.starts) > 0 && len(a.ends) > 0 ||
			!slices.EqualFunc(a.starts, arms[0].starts, sameName) || !slices.EqualFunc(a.ends, arms[0].ends, sameName)
	})
}

// merge keeps the first arm's start tags and the last arm's end tags, to stand for those of all.
func (w *weaver) merge(arms []armTags, always bool) armTags {
	kept := armTags{starts: arms[0].starts, ends: arms[len(arms)-1].ends}
	for i := 1; i < len(arms); i++ {
		for j, start := range arms[i].starts {
			w.woven[kept.starts[j]].tag.absorb(w.woven[start].tag)
			// A fix would reach only one of the tags.
			w.frozen = append(w.frozen, w.woven[kept.starts[j]].span, w.woven[start].span)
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
			w.woven[i].branch = w.branch
		}
	}
	return kept
}

// drop leaves a token that renders nothing in the place of a tag.
func (w *weaver) drop(i int) { w.woven[i].kind = nextArm }

// absorb makes unknown whatever differs in another tag that may be rendered in t's place.
func (t *tag) absorb(other *tag) {
	if t.templated = true; len(t.attrs) > maxDepth {
		t.addSpread(other.place)
		return
	}
	theirs := map[string]dom.Attr{}
	for _, given := range distinct(other.attrs) {
		theirs[given.Name] = given
	}
	var merged []attr
	for _, ours := range distinct(t.attrs) {
		given, shared := theirs[ours.Name]
		ours.Optional = ours.Optional || !shared || given.Optional
		ours.Computed = ours.Computed || shared && (given.Computed || given.Value != ours.Value)
		merged = append(merged, attr{Attr: ours})
		delete(theirs, ours.Name)
	}
	for _, given := range distinct(other.attrs) {
		if _, added := theirs[given.Name]; added {
			given.Optional = true
			merged = append(merged, attr{Attr: given})
		}
	}
	if t.attrs = merged; t.spread == nil {
		t.spread = other.spread
	}
}

func (w *weaver) start(next token) {
	i := w.add(next)
	name := w.name(i)
	if name == "form" {
		w.form = i
	}
	// An element whose end tag may be left out says nothing about its arm.
	if !isVoid(name) && !next.tag.selfClosing && !among(name, optionalEnds) {
		w.push(i)
	}
}

func (w *weaver) push(starts ...int) {
	current := w.arm()
	current.starts = append(current.starts, starts...)
	current.starts = current.starts[max(len(current.starts)-maxDepth, 0):]
}

func (w *weaver) end(next token) {
	i := w.add(next)
	name := w.name(i)
	if name == "form" {
		w.form = -1
	}
	if !among(name, optionalEnds) {
		w.match(i)
	}
}

// match pairs an end tag with its start tag in the current arm, or leaves it to the block around.
func (w *weaver) match(end int) {
	current, name := w.arm(), w.name(end)
	for i, start := range slices.Backward(current.starts) {
		if w.name(start) != name {
			continue
		}
		current.starts = current.starts[:i]
		// If the element may stay open, it may hold more than it seems to.
		if !w.woven[end].branch.Covers(w.woven[start].branch) && w.woven[start].branch.Covers(w.woven[end].branch) &&
			among(name, "form select label fieldset") {
			w.woven[end].tag.mayStayOpen = true
		}
		return
	}
	if len(w.blocks) > 1 && len(current.ends) < maxDepth {
		current.ends = append(current.ends, end)
	}
}
