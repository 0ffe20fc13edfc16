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

// InOwnWorld runs code in toolform's script world of the main frame, where it can stand in for another browser.
func (t *Tab) InOwnWorld(ctx context.Context, code string) error {
	return t.run(ctx, script{frame: t.main, function: "function () {" + code + "}"}, nil)
}
