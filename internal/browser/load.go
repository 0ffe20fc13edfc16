package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/page"
)

// pollInterval is how often a wait looks at the tab's state.
const pollInterval = 2 * time.Millisecond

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
		return fmt.Errorf("the browser takes it for a download, not a page")
	case result.ErrorText != "" && t.gate.DialError() != nil:
		return t.gate.DialError()
	case result.ErrorText != "":
		return fmt.Errorf("the browser could not load it: %s", result.ErrorText)
	}
	return t.waitUntil(ctx, func(s *pageState) bool { return s.parsed })
}
