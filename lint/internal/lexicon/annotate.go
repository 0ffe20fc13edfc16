package lexicon

import "strings"

// Annotate returns a text as it is folded, with the lists of each word that has some, as in "[pay: verb.pay] now".
// It shows whoever works on the lists what they lack.
func (x *Index) Annotate(text string, spoken Languages) string {
	folded, at := x.Fold(text, Identifier), 0
	var out strings.Builder
	for _, h := range x.Scan(folded, spoken) {
		out.WriteString(folded[at:h.Start] + "[" + folded[h.Start:h.End] + ":")
		for name, list := range x.family.Each(h.Lists) {
			if out.WriteString(" " + name); !h.IsFirmly(list) {
				out.WriteString("?")
			}
		}
		out.WriteString("]")
		at = h.End
	}
	return out.String() + folded[at:]
}
