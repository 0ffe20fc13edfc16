// Package browser drives a headless Chromium with WebMCP switched on. The
// commands that need a browser and the tests that hold the compiler to it share
// this one driver.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/toolform/toolform/internal/browser/gate"
)

// startLimit is how long a browser may take to answer for the first time.
const startLimit = time.Minute

// ErrCrashed says that the browser's process ended while it was in use.
var ErrCrashed = errors.New("the browser crashed")

// Browser is a running browser with a fresh profile.
type Browser struct {
	// Version is the browser's own name for itself, such as "Chrome/156.0.8078.73".
	Version string

	ctx     context.Context // chromedp's; done once the browser is gone
	session *chromedp.Browser
	cleanup []func()
}

// Launch starts the first browser that Find gives for path and that will start: on
// Ubuntu, a Chromium may have no usable sandbox where Chrome has one. The caller
// must Close it, also after ctx is done.
func Launch(ctx context.Context, path string) (*Browser, error) {
	programs, failures := Find(path)
	for _, program := range programs {
		b, err := launch(ctx, program)
		if err == nil || ctx.Err() != nil {
			return b, err
		}
		failures = errors.Join(failures, err)
	}
	return nil, failures
}

func launch(ctx context.Context, path string) (_ *Browser, err error) {
	b := &Browser{}
	defer func() {
		if err != nil {
			b.Close()
		}
	}()

	// Beside the profile, which chromedp removes, a browser writes sockets and crash reports.
	scratch, err := os.MkdirTemp("", "toolform")
	if err != nil {
		return nil, err
	}
	b.cleanup = append(b.cleanup, func() { _ = os.RemoveAll(scratch) })

	// Each tab has a gate of its own. This one swallows the browser's own traffic.
	closed, err := gate.Open(nil, gate.Nowhere)
	if err != nil {
		return nil, err
	}
	b.cleanup = append(b.cleanup, closed.Close)

	options := append(launchOptions(path, scratch, closed.URL()), chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
		cmd.Dir = scratch
		// An error here keeps the command from starting.
		cmd.Err = errors.Join(cmd.Err, writePreferences(cmd.Args))
	}))
	allocator, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	silent := func(string, ...any) {}
	root, stop := chromedp.NewContext(allocator, chromedp.WithLogf(silent), chromedp.WithErrorf(silent))
	b.ctx = root
	b.cleanup = append(b.cleanup, stopAllocator, stop)

	late := time.AfterFunc(startLimit, stopAllocator)
	err = b.connect()
	switch {
	case !late.Stop():
		return nil, fmt.Errorf("the browser %s did not start within %v", path, startLimit)
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, fmt.Errorf("the browser %s did not start: %s", path, strings.TrimSpace(err.Error()))
	}
	return b, nil
}

func (b *Browser) connect() error {
	// Targets starts the process without attaching to its first tab.
	if _, err := chromedp.Targets(b.ctx); err != nil {
		return err
	}
	b.session = chromedp.FromContext(b.ctx).Browser
	version, err := cdp.Call(b.ctx, b.session, cdpbrowser.GetVersion, cdp.Empty{})
	b.Version = version.Product
	return err
}

// Major returns the first number of the version, or 0 if it has none.
func (b *Browser) Major() int {
	_, number, _ := strings.Cut(b.Version, "/")
	number, _, _ = strings.Cut(number, ".")
	major, _ := strconv.Atoi(number)
	return major
}

// Close kills the browser, waits for its processes and removes its profile. A
// graceful exit would only save what is about to be deleted, and can hang.
func (b *Browser) Close() {
	for _, undo := range slices.Backward(b.cleanup) {
		undo()
	}
	b.cleanup = nil
}
