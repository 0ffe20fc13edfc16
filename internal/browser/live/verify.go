package live

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/dom"
)

// Verification is how the form tools in a page's source compare with the browser's.
type Verification struct {
	Source *compiler.Page
	// Agreeing is the number of declared tools that the browser has exactly so.
	Agreeing    int
	Differences []Difference
	Added       []Added
}

// Difference is a declared tool that the browser lacks, or has otherwise.
type Difference struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Tool   string `json:"tool"`
	// Missing is set if the browser has no form tool of the name. Details is then empty.
	Missing bool     `json:"missing"`
	Details []Detail `json:"details"`
	Cause   Cause    `json:"cause"`
	// Explanation is the cause as a clause for people.
	Explanation string `json:"explanation"`
}

// Cause is the likely reason for a difference.
type Cause string

// The causes of a difference.
const (
	CauseScript      Cause = "script"
	CauseRace        Cause = "race"
	CauseVersion     Cause = "browser-version"
	CauseSwitchedOff Cause = "switched-off"
	CauseNavigation  Cause = "navigation"
	CauseUnmodelled  Cause = "unmodelled"
)

// Added is a tool of the live page that no form of its source declares.
type Added struct {
	File string        `json:"file"`
	Tool string        `json:"tool"`
	Kind compiler.Kind `json:"kind"`
	// Frame is the address of the frame that has the tool, or "" for the page itself.
	Frame string `json:"frame,omitempty"`
	// Script is where registerTool was called, if that is known.
	Script string `json:"script,omitempty"`
}

// Verify loads target with its scripts running and compares.
func (r *Reader) Verify(ctx context.Context, target Target) (Verification, error) {
	// On a busy machine the parser can pause anywhere. A race is the page's own if it recurs.
	const loads = 6
	for load := 1; ; load++ {
		result, err := r.verifyOnce(ctx, target)
		if load == loads || !slices.ContainsFunc(result.Differences, func(d Difference) bool { return d.Cause == CauseRace }) {
			return result, err
		}
	}
}

func (r *Reader) verifyOnce(ctx context.Context, target Target) (Verification, error) {
	return inTab(ctx, r, target, func(ctx context.Context, tab *browser.Tab) (Verification, error) {
		frames, err := r.load(ctx, tab, target)
		if err != nil {
			return Verification{}, err
		}
		main, err := target.read(frames[0])
		if err == nil {
			err = main.sourceError
		}
		if err != nil {
			return Verification{}, err
		}
		evidence := evidence{reading: main, browser: r.Browser, left: target.hasLeft(frames[0])}
		if main.mayHaveRaced() {
			retaken, err := retake(ctx, tab)
			if err != nil {
				return Verification{}, err
			}
			evidence.retaken = retaken[0].Tools
		}
		result := evidence.compare()
		result.Added = added(main.source.File, formTools(main.source), frames)
		if len(result.Added) == 0 && !Declares(main.source) {
			return result, target.checkArrival(frames[0])
		}
		return result, nil
	})
}

// evidence is what a difference's cause is judged by.
type evidence struct {
	*reading
	browser *browser.Browser
	left    bool
	// retaken are the tools after a fresh snapshot, if one was taken.
	retaken []browser.Tool
}

func (e evidence) compare() Verification {
	result := Verification{Source: e.source}
	rendered := formTools(e.rendered)
	for _, tool := range e.source.Tools {
		if tool.Kind != compiler.FormTool {
			continue
		}
		at := e.source.Position(tool.Node.Span.Start)
		difference := Difference{File: e.source.File, Line: at.Line, Column: at.Column, Tool: tool.Name, Details: []Detail{}}
		if live, found := find(e.frame.Tools, tool.Name); !found || live.Script != nil || e.left {
			difference.Missing = true
		} else if difference.Details = differences(asRegistered(tool), live); len(difference.Details) == 0 {
			result.Agreeing++
			continue
		}
		difference.Cause, difference.Explanation = e.cause(tool, rendered)
		result.Differences = append(result.Differences, difference)
	}
	return result
}

func (e evidence) cause(tool *compiler.Tool, rendered []browser.Tool) (Cause, string) {
	same := func(tools []browser.Tool) bool {
		other, found := find(tools, tool.Name)
		return found && len(differences(asRegistered(tool), other)) == 0
	}
	live, _ := find(e.frame.Tools, tool.Name)
	switch {
	case e.left:
		return CauseNavigation, wentOn(e.frame)
	case e.frame.Off != "":
		return CauseSwitchedOff, "WebMCP is switched off in the page: " + e.frame.Off
	case live.Script != nil:
		return CauseScript, "a script registered a tool of this name first"
	case same(e.retaken):
		return CauseRace, "the browser took the schema before it had parsed the form's last labels or options; end the form with its button"
	case e.formsUnchanged && e.lostToDuplicate(live):
		return CauseRace, "a later form of the same name registered first; give each its own name"
	case !same(rendered) && hasScript(e.source.Document.Root):
		return CauseScript, "a script changed the form"
	case !tool.Complete():
		return CauseUnmodelled, tool.Unknowns[0].Reason
	case e.browser.Major() != compiler.ChromiumVersion:
		age := "newer"
		if e.browser.Major() < compiler.ChromiumVersion {
			age = "older"
		}
		return CauseVersion, fmt.Sprintf("the browser is %s than Chromium %d, which toolform models", age, compiler.ChromiumVersion)
	}
	return CauseUnmodelled, "toolform reads this markup differently from the browser, which is a fault in toolform"
}

func (e evidence) lostToDuplicate(live browser.Tool) bool {
	return slices.ContainsFunc(e.rendered.OmittedForms, func(form compiler.OmittedForm) bool {
		return form.Reason == compiler.DuplicateName && form.Node == e.rendering.declarations[live.Name]
	})
}

func hasScript(root *dom.Node) bool {
	for node := range root.All() {
		if node.Name == "script" || node.Name == "iframe" {
			return true
		}
		for _, attr := range node.Attrs {
			if strings.HasPrefix(attr.Name, "on") {
				return true
			}
		}
	}
	return false
}

func added(file string, declared []browser.Tool, frames []browser.Frame) []Added {
	var tools []Added
	for i, frame := range frames {
		for _, tool := range frame.Tools {
			if _, found := find(declared, tool.Name); found && i == 0 {
				continue
			}
			entry := Added{File: file, Tool: tool.Name, Kind: compiler.FormTool}
			if i > 0 {
				entry.Frame = shortURL(frame.URL)
			}
			if tool.Script != nil {
				entry.Kind, entry.Script = compiler.ScriptTool, placeOf(*tool.Script)
			}
			tools = append(tools, entry)
		}
	}
	return tools
}

func placeOf(caller browser.Caller) string {
	if caller.URL == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", shortURL(caller.URL), caller.Line, caller.Column)
}
