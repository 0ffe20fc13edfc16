package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
)

// skimmer finds the runs of a text that can be dropped.
//
// Building a tree costs several times as much as tokenizing, and tokenizing many
// times as much as searching. So the tokenizer runs only as far as the last
// thing of interest, and a run of tokens is dropped if it holds nothing of
// interest and leaves the parser's state as it found it. From the first tag that
// the parser would have to repair, everything is kept.
type skimmer struct {
	nesting
	text string
	// hits are the offsets, ascending, of the mentions and references not yet passed.
	hits []int
	// hasFormAttr is set if a control names its form. Both may then be anywhere, so nothing is dropped.
	hasFormAttr bool

	drops []source.Span
	// keptTo is the end of the last token of interest.
	keptTo int
	// wholeDepth, if not 0, is the depth of an open element that is kept with all it holds.
	wholeDepth int
	// keepNextTag is set after a comment that is about the next element.
	keepNextTag bool
	// settled is set once a frameset can no longer replace the body.
	settled bool
	sawHead bool

	// ids are the values of the id attributes that were passed.
	ids        []source.Span
	references []reference
}

// reference is the value of a for attribute.
type reference struct {
	value source.Span
	// inForm is set if the label is in a form, where rules say what else it names.
	inForm bool
}

func newSkimmer(text string, hits []int) *skimmer {
	s := &skimmer{text: text, hits: hits}
	s.stack = append(make([]openElement, 0, 32), openElement{runStart: -1})
	for at := range mention.Word(text, "for") {
		end := at + len("for")
		if end < len(text) && text[end]|0x20 == 'm' {
			end++
		}
		startsAttr := at > 0 && (ascii.EndsTagName(text[at-1]) || text[at-1] == '"' || text[at-1] == '\'')
		if next := skipSpace(text, end); startsAttr && next < len(text) && text[next] == '=' {
			s.hits = append(s.hits, at)
		}
	}
	slices.Sort(s.hits)
	return s
}

// run reads as far as it must, and reports whether all of that was tidy.
func (s *skimmer) run() bool {
	tokenizer := html.NewTokenizer(strings.NewReader(s.text))
	for span := (source.Span{}); ; {
		tokenizer.AllowCDATA(s.within(foreign))
		kind := tokenizer.Next()
		span = source.Span{Start: span.End, End: span.End + len(tokenizer.Raw())}
		if s.within(foreign) {
			tokenizer.NextIsNotRawText()
		}
		if kind == html.ErrorToken || !s.follow(kind, span) {
			return kind == html.ErrorToken
		}
		s.extendDrop(span.End)
		if s.restIsIdle() {
			s.drops = append(s.drops, source.Span{Start: span.End, End: len(s.text)})
			return true
		}
	}
}

// restIsIdle reports whether nothing later in the file can affect what was read.
// An open table could still have elements moved in front of it.
func (s *skimmer) restIsIdle() bool {
	return len(s.hits) == 0 && s.settled && !s.keepNextTag && s.wholeDepth == 0 && !s.within(table|rawText)
}

// follow takes one token into account, and reports whether the markup is still tidy.
func (s *skimmer) follow(kind html.TokenType, span source.Span) bool {
	raw := s.text[span.Start:span.End]
	hit := len(s.hits) > 0 && s.hits[0] < span.End
	for len(s.hits) > 0 && s.hits[0] < span.End {
		s.hits = s.hits[1:]
	}
	keep := hit || s.wholeDepth > 0 || !s.settled && (len(s.stack) == 1 || s.stack[1].name != "head")

	tidy, wasSettled := true, s.settled
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		name := dom.Lower(raw[1:nameEnd(raw, 2)])
		tidy = s.startTag(name, kind == html.SelfClosingTagToken, hit)
		keep = s.readAttrs(name, span, hit) || keep || s.keepNextTag || s.wholeDepth > 0 || alwaysKept(name)
		s.keepNextTag = s.keepNextTag && mayOpenNothing(name)
	case html.EndTagToken:
		if tidy = s.end(dom.Lower(raw[2:nameEnd(raw, 2)])); len(s.stack) < s.wholeDepth {
			s.wholeDepth = 0
		}
	case html.TextToken:
		tidy = s.followText(raw)
	default:
		s.keepNextTag = s.keepNextTag || hit
		keep = keep || strings.HasPrefix(raw, "<?")
	}
	if keep || !wasSettled && s.inBody {
		s.keptTo = span.End
	}
	return tidy
}

func (s *skimmer) startTag(name string, selfClosing, hit bool) bool {
	if !s.inBody {
		switch outermost := len(s.stack) == 1; name {
		case "html":
			return outermost
		case "head":
			first := outermost && !s.sawHead
			s.sawHead = true
			return first && s.push(name, 0)
		case "body":
			s.settled = true
			return s.startBody()
		}
		s.sawHead = true
	}
	if !s.start(name, selfClosing) {
		return false
	}
	own := s.top().traits
	if s.wholeDepth == 0 && s.top().name == name && (own&(form|label) != 0 || hit && own&(selectList|button|rawText) != 0) {
		s.wholeDepth = len(s.stack)
	}
	return true
}

// alwaysKept names the elements that change what a later sibling means, or that are about the whole page.
func alwaysKept(name string) bool {
	return name == "template" || name == "legend" || name == "base" || mayOpenNothing(name)
}

// readAttrs notes a tag's id and references, and reports whether an attribute makes the tag of interest.
func (s *skimmer) readAttrs(name string, span source.Span, hit bool) (keep bool) {
	if hit || name == "meta" || mayHaveID(s.text[span.Start+1+len(name):span.End]) {
		ReadTag(s.text, span.Start, func(place AttrPlace) {
			switch attr := s.text[place.Name.Start:place.Name.End]; {
			case len(attr) == len("id") && strings.EqualFold(attr, "id"):
				s.ids = append(s.ids, place.Value)
			case len(attr) == len("for") && strings.EqualFold(attr, "for"):
				s.references = append(s.references, reference{place.Value, s.within(form)})
			case len(attr) == len("form") && strings.EqualFold(attr, "form"):
				s.hasFormAttr = true
			case name == "meta":
				keep = keep || strings.EqualFold(attr, "http-equiv")
			}
		})
	}
	return keep
}

// mayHaveID spares most tags a second reading, by looking only in front of each "=".
func mayHaveID(attrs string) bool {
	for {
		at := strings.IndexByte(attrs, '=')
		if at < 0 {
			return false
		}
		if at > 0 && (attrs[at-1]|0x20 == 'd' || ascii.IsSpace(attrs[at-1])) {
			return true
		}
		attrs = attrs[at+1:]
	}
}

func (s *skimmer) followText(raw string) bool {
	first := skipSpace(raw, 0)
	if first == len(raw) || s.within(rawText) {
		return true
	}
	// A reference may stand for white space, and NUL is dropped.
	if !s.settled && (raw[first] == '&' || raw[first] == 0 || raw[first] == '<') {
		return s.inBody
	}
	s.settled = true
	return s.startBody() && s.top().traits&table == 0
}

// extendDrop drops all since the last token of interest that lies within the current element.
func (s *skimmer) extendDrop(end int) {
	current := s.top()
	switch {
	case current.traits&table != 0:
	case current.runStart >= s.keptTo:
		s.drops = append(s.drops[:current.dropsBefore], source.Span{Start: current.runStart, End: end})
	case s.text[end-1] != '<': // Or it would join the next kept text into a tag.
		current.runStart, current.dropsBefore = end, len(s.drops)
	}
}
