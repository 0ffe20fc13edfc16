package lint

import (
	"cmp"
	"fmt"

	"github.com/toolform/toolform/webmcp"
)

// Finding is one problem. It holds no reference to its page.
type Finding struct {
	Rule     string   `json:"rule"`
	Category Category `json:"category"`
	Severity Severity `json:"severity"`
	// Message says what the agent gets, and Help what to write instead.
	Message string `json:"message"`
	Help    string `json:"help"`
	// Location is where the author would edit.
	webmcp.Location
	// Tool is the declared name of the tool that the finding is about, or "".
	Tool string `json:"tool"`
	// Notes give the cause and the evidence.
	Notes []string `json:"notes,omitempty"`
	// Related are the other places that have a part in the problem.
	Related []Related `json:"related,omitempty"`
	// Fix is nil if the problem can't be mended mechanically.
	Fix *Fix `json:"fix,omitempty"`

	// Page is the file whose check gave the finding. It differs from File for a fault in a part that the page imports or includes.
	Page string `json:"-"`
	// Subject is the same for findings about one form or tool in several files, as in a shared
	// header, and differs between different ones. It is 0 for a finding about neither.
	Subject uint64 `json:"-"`
	// Excerpt is the source line there, shortened.
	Excerpt webmcp.Excerpt `json:"-"`
}

// Related is another place that a finding speaks of. It may be in another file.
type Related struct {
	webmcp.Location
	// Message says what is there, such as "the hidden input".
	Message string `json:"message"`
}

// String is how a note names the place: "the hidden input on line 4".
func (r Related) String() string { return fmt.Sprintf("%s on line %d", r.Message, r.Line) }

// Fix is a change that mends a finding.
type Fix struct {
	// Title is a short imperative, such as "Remove toolautosubmit".
	Title  string `json:"title"`
	Safety Safety `json:"safety"`
	// Edits don't overlap, and are applied all or none.
	Edits []Edit `json:"edits"`
}

// Edit replaces a range of a file with Text.
type Edit struct {
	File string `json:"-"`
	webmcp.Range
	Text string `json:"text"`
}

// Compare orders findings by file, place, rule and message.
func Compare(a, b Finding) int {
	if a.File != b.File {
		return cmp.Compare(a.File, b.File)
	}
	return cmp.Or(a.Span.Start-b.Span.Start, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Page, b.Page))
}
