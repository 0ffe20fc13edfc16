package html

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

// MaxElements is the most elements that are built for one file. It bounds memory.
const MaxElements = 1_000_000

// sizeEstimate predicts how many elements the parser will build, since it can't
// be stopped once it runs. Besides one for each start tag, it copies every
// unclosed formatting element into each later block.
type sizeEstimate struct {
	elements int
	// unclosed are the distinct formatting start tags that no end tag has followed.
	unclosed []string
}

// add counts a tag; name starts with "/" for an end tag, and head is the tag up to its ">".
func (s *sizeEstimate) add(name, head string) {
	name, isEnd := strings.CutPrefix(name, "/")
	if !isEnd {
		s.elements++
	}
	switch last := len(s.unclosed) - 1; {
	case name == "a": // A second link closes the first.
	case isFormatting(name) && isEnd:
		s.unclosed = s.unclosed[:max(last, 0)]
	case isFormatting(name):
		if last < dom.MaxDepth && !slices.Contains(s.unclosed, head) {
			s.unclosed = append(s.unclosed, head)
		}
	case last < 0:
	case traitsOf(name)&cell != 0:
		s.unclosed = s.unclosed[:0]
	case !isEnd && traitsOf(name)&block != 0:
		s.elements += len(s.unclosed)
	}
}
