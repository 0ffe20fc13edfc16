package browser

import (
	"context"
	"net/http"
	"strconv"
	"sync/atomic"

	"github.com/toolform/toolform/internal/browser/gate"
)

// Oracle asks the browser which tools a piece of markup declares. It blocks the
// page's scripts and requests, and reuses one tab, so it answers quickly. It is
// not safe for concurrent use.
type Oracle struct {
	tab   *Tab
	page  atomic.Pointer[[]byte]
	loads int
}

// NewOracle opens a tab for an Oracle.
func (b *Browser) NewOracle(ctx context.Context) (*Oracle, error) {
	o := &Oracle{}
	var err error
	o.tab, err = b.Open(ctx, http.HandlerFunc(o.serve), gate.Nowhere)
	return o, err
}

// Close closes the oracle's tab.
func (o *Oracle) Close() { o.tab.Close() }

func (o *Oracle) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/" {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	// A blocked script leaves scripting on, so <noscript> parses as it does for a visitor.
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	serveHTML(w, *o.page.Load())
}

// Ask loads markup and returns the main frame's tools in the format of the
// conformance fixtures: getTools() as indented JSON.
func (o *Oracle) Ask(ctx context.Context, markup []byte) ([]byte, error) {
	o.page.Store(&markup)
	o.loads++
	if err := o.tab.navigate(ctx, "http://"+gate.SiteHost+"/?"+strconv.Itoa(o.loads)); err != nil {
		return nil, err
	}
	if err := o.tab.waitUntil(ctx, func(s *pageState) bool { return s.loaded }); err != nil {
		return nil, err
	}
	return o.tab.listTools(ctx, o.tab.main)
}

// AskAgain returns the tools of the page that Ask loaded last, with each schema
// taken anew from the finished document.
func (o *Oracle) AskAgain(ctx context.Context) ([]byte, error) {
	if err := o.tab.RetakeSchemas(ctx); err != nil {
		return nil, err
	}
	return o.tab.listTools(ctx, o.tab.main)
}
