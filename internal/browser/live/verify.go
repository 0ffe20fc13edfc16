package live

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/webmcp"
)

// Verification is how the form tools in a page's source compare with the browser's.
type Verification struct {
	Source *compile.Page
	observed.Comparison
}

// Verify loads target with its scripts running and compares.
func (r *Reader) Verify(ctx context.Context, target Target) (Verification, error) {
	// On a busy machine the parser can pause anywhere. A race is the page's own if it recurs.
	const loads = 6
	for load := 1; ; load++ {
		result, err := r.verifyOnce(ctx, target)
		if load == loads || !slices.ContainsFunc(result.Differences, func(d observed.Difference) bool { return d.Cause == observed.CauseRace }) {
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
		result.Added = added(main.source.Document.Name(), formTools(main.source), frames)
		if len(result.Added) == 0 && !main.source.Declares() {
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
		if tool.Kind != webmcp.FormTool {
			continue
		}
		difference := observed.Difference{File: tool.File, Line: tool.Line, Column: tool.Column, Tool: tool.Name, Details: []observed.Detail{}}
		if live, found := find(e.frame.Tools, tool.Name); !found || live.Script != nil || e.left {
			difference.Missing = true
		} else if difference.Details = differences(tool.Tool, live.Tool); len(difference.Details) == 0 {
			result.Agreeing++
			continue
		}
		difference.Cause, difference.Explanation = e.cause(tool, rendered)
		result.Differences = append(result.Differences, difference)
	}
	return result
}

func (e evidence) cause(tool *compile.Tool, rendered []browser.Tool) (observed.Cause, string) {
	same := func(tools []browser.Tool) bool {
		other, found := find(tools, tool.Name)
		return found && len(differences(tool.Tool, other.Tool)) == 0
	}
	live, _ := find(e.frame.Tools, tool.Name)
	switch {
	case e.left:
		return observed.CauseNavigation, wentOn(e.frame)
	case e.frame.Off != "":
		return observed.CauseSwitchedOff, "WebMCP is switched off in the page: " + e.frame.Off
	case live.Script != nil:
		return observed.CauseScript, "a script registered a tool of this name first"
	case same(e.retaken):
		return observed.CauseRace, "the browser took the schema before it had parsed the form's last labels or options; end the form with its button"
	case e.formsUnchanged && e.lostToDuplicate(live):
		return observed.CauseRace, "a later form of the same name registered first; give each its own name"
	case !same(rendered) && e.source.Document.Root.Below(mayRunScript) != nil:
		return observed.CauseScript, "a script changed the form"
	case !tool.Complete():
		return observed.CauseUnmodelled, tool.Unknowns[0].Reason
	case e.browser.Major() != compile.ChromiumVersion:
		age := "newer"
		if e.browser.Major() < compile.ChromiumVersion {
			age = "older"
		}
		return observed.CauseVersion, fmt.Sprintf("the browser is %s than Chromium %d, which toolform models", age, compile.ChromiumVersion)
	}
	return observed.CauseUnmodelled, "toolform reads this markup differently from the browser, which is a fault in toolform"
}

func (e evidence) lostToDuplicate(live browser.Tool) bool {
	return slices.ContainsFunc(e.rendered.OmittedForms, func(form compile.OmittedForm) bool {
		return form.Reason == webmcp.DuplicateName && form.Node == e.rendering.declarations[live.Name]
	})
}

// mayRunScript reports whether an element is a script or a frame, or has an event handler.
func mayRunScript(n *dom.Node) bool {
	isHandler := func(attr dom.Attr) bool { return strings.HasPrefix(attr.Name, "on") }
	return n.Name == "script" || n.Name == "iframe" || slices.ContainsFunc(n.Attrs, isHandler)
}

func added(file string, declared []browser.Tool, frames []browser.Frame) []observed.Added {
	var tools []observed.Added
	for i, frame := range frames {
		for _, tool := range frame.Tools {
			if _, found := find(declared, tool.Name); found && i == 0 {
				continue
			}
			entry := observed.Added{File: file, Tool: tool.Name, Kind: tool.Kind}
			if i > 0 {
				entry.Frame = shortURL(frame.URL)
			}
			if tool.Script != nil {
				entry.Script = placeOf(*tool.Script)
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
