package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

// Crash ends the page's process.
func (t *Tab) Crash(ctx context.Context) error {
	_, err := send(ctx, t, page.Crash, cdp.Empty{})
	return err
}
