package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"
)

const (
	// pollInterval is how often a wait looks at the tab's state.
	pollInterval = 2 * time.Millisecond
	// quietTime is how long a page must do nothing to count as settled.
	quietTime = 500 * time.Millisecond
	// patience is how long a request or the load event is waited for. Past it, it is
	// taken for a long poll or a stalled image.
	patience = 5 * time.Second
)

// Load goes to url and returns once the page has settled: it is loaded, an
// element matches the CSS selector waitFor unless that is empty, and for a
// moment no tool has changed and no script or data has been on its way.
func (t *Tab) Load(ctx context.Context, url, waitFor string) error {
	if err := t.startRecording(ctx); err != nil {
		return err
	}
	if err := t.navigate(ctx, url); err != nil {
		return whileWaiting(ctx, err, "for the page to load")
	}
	if status := read(t, func(s *pageState) int { return s.status(t) }); status >= http.StatusBadRequest {
		return fmt.Errorf("the server answered %d %s", status, http.StatusText(status))
	}
	if waitFor != "" {
		if err := t.waitForElement(ctx, waitFor); err != nil {
			return whileWaiting(ctx, err, fmt.Sprintf("for an element that matches %q", waitFor))
		}
	}
	return whileWaiting(ctx, t.settle(ctx), "for the page to settle: a script may hang, or keep changing its tools")
}

// whileWaiting adds to a timeout what was being waited for.
func whileWaiting(ctx context.Context, err error, what string) error {
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("%w waiting %s", err, what)
	}
	return err
}

func (s *pageState) status(t *Tab) int {
	if document := s.documents[t.main]; document != nil {
		return int(document.Response.Status)
	}
	return 0
}

// undecoded returns an error if the browser couldn't decompress the page's body, of which it then shows nothing or a part.
func (s *pageState) undecoded(t *Tab) error {
	if document := s.documents[t.main]; document != nil && s.undecodable[document.RequestID] {
		return fmt.Errorf("the browser could not decode the body that %s sent", document.Response.URL)
	}
	return nil
}

func (t *Tab) settle(ctx context.Context) error {
	start := time.Now()
	quiet := func(s *pageState) bool {
		if !s.parsed || time.Since(s.toolsChanged) < quietTime {
			return false
		}
		// A page that polls is never quiet on the network.
		if time.Since(start) > 2*patience {
			return true
		}
		for _, sent := range s.pending {
			if time.Since(sent) < patience {
				return false
			}
		}
		return time.Since(s.changed) >= quietTime && (s.loaded || time.Since(start) > patience)
	}
	for {
		if err := t.waitUntil(ctx, quiet); err != nil {
			return err
		}
		// Silence may also mean that the page is busy, or that the machine is.
		err := t.ping(ctx)
		if err != nil && t.isGone(ctx) || err == nil && read(t, quiet) {
			return err
		}
	}
}

// ping returns once the page has worked off the tasks that are due.
func (t *Tab) ping(ctx context.Context) error {
	// Timers never fire in a document whose scripts are sandboxed away, but messages arrive.
	const function = `async function () {
		for (let turn = 0; turn < 4; turn++) {
			const {port1, port2} = new MessageChannel();
			await new Promise(resolve => { port1.onmessage = resolve; port2.postMessage(0) });
		}
	}`
	return t.run(ctx, script{frame: t.main, function: function}, nil)
}

// isGone tells a failure that lasts from one that a navigation caused.
func (t *Tab) isGone(ctx context.Context) bool {
	return ctx.Err() != nil || t.crashed.Err() != nil || t.browser.ctx.Err() != nil
}

func (t *Tab) waitForElement(ctx context.Context, selector string) error {
	const function = `function (selector) {
		const has = root => root.querySelector(selector) !== null || [...root.querySelectorAll('*')].some(element => {
			const inner = element.shadowRoot ?? element.contentDocument;
			return inner?.nodeType >= Node.DOCUMENT_NODE && has(inner);
		});
		return has(document);
	}`
	for {
		var found bool
		err := t.run(ctx, script{frame: t.main, function: function}, &found, selector)
		switch {
		case found:
			return nil
		case err != nil && t.isGone(ctx):
			return err
		case err != nil && strings.Contains(err.Error(), "SyntaxError"):
			return fmt.Errorf("%q is not a CSS selector", selector)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// Blocked returns the origins that the page asked for and was refused.
func (t *Tab) Blocked() []string {
	var origins []string
	for _, refusal := range t.gate.Refusals() {
		origins = append(origins, refusal.Origin())
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

// waitUntil returns once done says so, ctx is done, or the page or browser dies.
func (t *Tab) waitUntil(ctx context.Context, done func(*pageState) bool) error {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for !read(t, done) {
		select {
		case <-ticker.C:
			continue
		case <-ctx.Done():
		case <-t.crashed.Done():
		case <-t.browser.ctx.Done():
		}
		return t.explain(ctx, context.Canceled)
	}
	return nil
}

// isGateFailure reports whether the browser's error is how it sees a connection that the gate couldn't make.
func isGateFailure(text string) bool {
	return text == "net::ERR_TUNNEL_CONNECTION_FAILED" || text == "net::ERR_EMPTY_RESPONSE"
}

// navigate goes to url and returns once its document is parsed.
func (t *Tab) navigate(ctx context.Context, url string) error {
	t.mu.Lock()
	t.state.parsed, t.state.loaded = false, false
	t.mu.Unlock()
	result, err := send(ctx, t, page.Navigate, page.NavigateParams{URL: url})
	switch {
	case err != nil:
		return err
	case result.IsDownload:
		return errors.New("the browser takes it for a download, not a page")
	case isGateFailure(result.ErrorText) && t.gate.DialError() != nil:
		return t.gate.DialError()
	case result.ErrorText != "":
		return fmt.Errorf("the browser could not load it: %s", result.ErrorText)
	}
	// A document that can't be decoded is never parsed.
	if err := t.waitUntil(ctx, func(s *pageState) bool { return s.parsed || s.undecoded(t) != nil }); err != nil {
		return err
	}
	return read(t, func(s *pageState) error { return s.undecoded(t) })
}
