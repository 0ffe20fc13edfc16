package browser

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	protocol "github.com/chromedp/cdproto/webmcp"

	"github.com/toolform/toolform/internal/contract/observed"
)

//go:embed watch.js
var watchForm string

// reportName is the function through which watch.js talks to toolform.
const reportName = "reportToToolform"

// ErrScriptTool is the refusal to call a tool that a script registered.
var ErrScriptTool = errors.New("a script registered this tool, and what a script does can't be held back; only form tools can be called")

// Outcome is what a call came to.
type Outcome struct {
	// Call has what the browser showed: Refusal, Submitted, Result, Dialogs and Requests.
	observed.Call
	// Unconfirmed is set if the page submitted the form before the user could press anything.
	Unconfirmed bool
	// Controls are the form's enabled controls as filled, or nil if it never was.
	Controls []Control
}

// Control is a control's name, with what it would submit.
type Control struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// DryRun calls one tool of a tab without letting anything leave the browser.
type DryRun struct {
	tab    *Tab
	holder *holder

	progress // guarded by the tab's lock
}

// progress is how far a call has come.
type progress struct {
	outcome   Outcome
	filled    bool
	navigated bool // a form has been sent, with or without a submit event
	replaced  bool // a document is now the blank stand-in, whose result is not the site's
	answered  time.Time
}

// isOver reports whether nothing is left for the user to do.
func (p *progress) isOver() bool { return !p.answered.IsZero() || p.outcome.Submitted || p.navigated }

// NewDryRun readies a tab for a call. It must come before Load, and no other
// tab of the browser may be in use until ctx is done.
func (t *Tab) NewDryRun(ctx context.Context) (*DryRun, error) {
	d := &DryRun{tab: t, holder: &holder{tab: t, sockets: map[network.RequestID]string{}}}
	t.mu.Lock()
	t.state.listener = d.observe
	t.mu.Unlock()
	return d, d.holder.intercept(ctx)
}

func (d *DryRun) observe(event any) {
	d.holder.observe(event)
	switch event := event.(type) {
	case *runtime.EventBindingCalled:
		var report struct {
			Stage    string    `json:"stage"`
			Controls []Control `json:"controls"`
		}
		// After submit, the page may clear the form.
		if event.Name == reportName && !d.outcome.Submitted && json.Unmarshal([]byte(event.Payload), &report) == nil {
			d.filled, d.outcome.Controls, d.outcome.Submitted = true, report.Controls, report.Stage == "submitted"
		}
	case *page.EventJavascriptDialogOpening:
		d.outcome.Dialogs = append(d.outcome.Dialogs, event.Message)
	case *page.EventFrameRequestedNavigation:
		if event.Reason == page.ClientNavigationReasonFormSubmissionGet || event.Reason == page.ClientNavigationReasonFormSubmissionPost {
			d.navigated = true
		}
	case *page.EventFrameNavigated:
		d.replaced = true
	case *protocol.EventToolResponded:
		d.answered = time.Now()
		switch {
		case event.Status != protocol.InvocationStatusCompleted:
			thrown := cmp.Or(event.Exception, &runtime.RemoteObject{}).Description
			d.outcome.Refusal = cmp.Or(event.ErrorText, thrown, "the call ended with the status "+string(event.Status))
		case !d.replaced:
			d.outcome.Result = json.RawMessage(event.Output)
		}
	}
}

// invokeParams names the tool as Chromium 156 wants it, and by id for browsers that give one.
type invokeParams struct {
	FrameID  cdp.FrameID     `json:"frameId"`
	ToolName string          `json:"toolName,omitzero"`
	ToolID   protocol.ToolID `json:"toolId,omitzero"`
	Input    json.RawMessage `json:"input"`
}

// Call has the browser fill and submit a form tool, pressing the submit button
// where the user would have to. The tab is of no further use afterwards.
func (d *DryRun) Call(ctx context.Context, tool Tool, arguments json.RawMessage) (Outcome, error) {
	if tool.Script != nil {
		return Outcome{}, ErrScriptTool
	}
	t := d.tab
	if !t.gate.Used() {
		return Outcome{}, errors.New("the browser bypasses toolform's proxy, perhaps by a policy, so a call could not be held back")
	}
	err := d.invoke(ctx, tool, arguments)
	if err == nil && !tool.Autosubmit {
		err = d.confirm(ctx, tool)
	}
	if err == nil {
		err = d.linger(ctx)
	}
	outcome := read(t, func(*pageState) Outcome { return d.outcome })
	outcome.Dialogs, outcome.Requests = append([]string{}, outcome.Dialogs...), append([]observed.Request{}, d.holder.held()...)
	return outcome, whileWaiting(ctx, err, "for the call to end: a script may hang")
}

func (d *DryRun) invoke(ctx context.Context, tool Tool, arguments json.RawMessage) error {
	t := d.tab
	if _, err := send(ctx, t, runtime.AddBinding, runtime.AddBindingParams{Name: reportName, ExecutionContextName: worldName}); err != nil {
		return err
	}
	if err := t.run(ctx, script{tool.frame, tool.form, watchForm}, nil, reportName); err != nil {
		return err
	}
	params := invokeParams{FrameID: tool.frame, ToolID: tool.id, Input: arguments}
	if tool.id == "" {
		params.ToolName = tool.Name
	}
	t.mu.Lock()
	d.progress = progress{}
	t.mu.Unlock()
	d.holder.start()
	_, err := send(ctx, t, cdp.Command[invokeParams, cdp.Empty]{Method: protocol.CommandInvokeTool}, params)
	return err
}

// confirm does the user's part.
func (d *DryRun) confirm(ctx context.Context, tool Tool) error {
	t := d.tab
	if err := t.waitUntil(ctx, func(*pageState) bool { return d.filled || d.isOver() }); err != nil {
		return err
	}
	// The page gets its turn first: it may enable the button, or submit by itself.
	if err := t.ping(ctx); err != nil && t.isGone(ctx) {
		return err
	}
	if read(t, func(*pageState) bool {
		d.outcome.Unconfirmed = d.outcome.Submitted || d.navigated
		return d.isOver()
	}) {
		return nil
	}
	// In a task of its own, since a handler that waits for a held request never returns.
	return t.run(ctx, script{frame: tool.frame, function: `function () { setTimeout(confirmCall) }`}, nil)
}

// linger waits for the call's answer and for the requests that follow it.
func (d *DryRun) linger(ctx context.Context) error {
	start := time.Now()
	err := d.tab.waitUntil(ctx, func(*pageState) bool {
		last := d.holder.lastRequest()
		if d.answered.After(last) {
			last = d.answered
		}
		return time.Since(start) > patience || d.isOver() && !last.IsZero() && time.Since(last) > quietTime
	})
	if err != nil || !d.holder.lastRequest().IsZero() {
		return err
	}
	// With no request to wait for, a page that doesn't react hangs.
	if err := d.tab.ping(ctx); d.tab.isGone(ctx) {
		return err
	}
	return nil
}
