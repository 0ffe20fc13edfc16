package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Place is where something starts in a file.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func placeOf(at webmcp.Location) Place { return Place{at.File, at.Line, at.Column} }

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", Printable(p.File), p.Line, p.Column) }

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

// byPlace orders locations by their file and start.
func byPlace(a, b webmcp.Location) int { return placeOf(a).compare(placeOf(b)) }

// declarations says what a script's tool declares beside its input, a clause each.
func declarations(t *webmcp.Tool) []string {
	var clauses, hints []string
	for _, hint := range t.Annotations {
		if hint.Value == schema.Bool(true) {
			hints = append(hints, hint.Key)
		}
	}
	if hints != nil {
		clauses = append(clauses, "annotations: "+strings.Join(hints, ", "))
	}
	if len(t.ExposedTo) > 0 {
		clauses = append(clauses, "exposed to: "+strings.Join(t.ExposedTo, ", "))
	}
	return clauses
}

// Submitter says who has the last word on a call, as each view shows that.
type Submitter struct {
	// Clause is for running text, and label and class for the tag in HTML.
	Clause, label, class string
	color                color.Attribute
}

var (
	userSubmits      = Submitter{"the user submits", "The user reviews and submits", "good", color.FgGreen}
	agentSubmits     = Submitter{"the agent submits", "The agent submits, without review", "warning", color.FgYellow}
	scriptRuns       = Submitter{"a script runs", "A script runs, without review", "warning", color.FgYellow}
	unknownSubmitter = Submitter{"unknown who submits", "Unknown who submits", "unknown", color.FgBlue}
)

// SubmitterOf returns who has the last word on a call of the tool.
func SubmitterOf(t *webmcp.Tool) Submitter {
	switch {
	case t.Kind == webmcp.ScriptTool:
		return scriptRuns
	case !t.Knows(webmcp.PartAutosubmit):
		return unknownSubmitter
	case t.Autosubmit:
		return agentSubmits
	}
	return userSubmits
}

// subjectOf names the part, as in `choices of "size"`.
func subjectOf(u webmcp.Unknown) string {
	if u.Parameter == nil {
		return u.Part.String()
	}
	return fmt.Sprintf("%s of %q", u.Part, *u.Parameter)
}
