package dom

import (
	"cmp"
	"slices"
	"sort"

	"github.com/toolform/toolform/internal/source"
)

// Freeze keeps fixes out of these parts of the source, such as markup that is
// written in a string of a program, where a quote would end the string.
func (d *Document) Freeze(spans []source.Span) {
	spans = slices.Concat(d.frozen, spans)
	slices.SortFunc(spans, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	d.frozen = nil
	for _, span := range spans {
		if last := len(d.frozen) - 1; last >= 0 && span.Start <= d.frozen[last].End {
			d.frozen[last].End = max(d.frozen[last].End, span.End)
		} else {
			d.frozen = append(d.frozen, span)
		}
	}
}

// Editable reports whether a fix may change span.
func (d *Document) Editable(span source.Span) bool {
	i := sort.Search(len(d.frozen), func(i int) bool { return d.frozen[i].End > span.Start })
	return i == len(d.frozen) || d.frozen[i].Start >= span.End
}
