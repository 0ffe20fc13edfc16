package dom

import (
	"slices"
	"sort"

	"github.com/toolform/toolform/internal/source"
)

// Freeze keeps fixes out of these parts of the source, such as a component that several forms use.
func (d *Document) Freeze(spans []source.Span) {
	d.frozen = source.Union(slices.Concat(d.frozen, spans))
}

// Editable reports whether a fix may change span.
func (d *Document) Editable(span source.Span) bool {
	i := sort.Search(len(d.frozen), func(i int) bool { return d.frozen[i].End > span.Start })
	return i == len(d.frozen) || d.frozen[i].Start >= span.End
}
