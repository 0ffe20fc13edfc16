package browser

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/toolform/toolform/internal/contract/observed"
)

// holder shows what a page tries to send. It is not what keeps it from being
// sent: the sealed gate does that, whatever DevTools fails to intercept.
type holder struct {
	tab *Tab

	mu       sync.Mutex
	holding  bool
	before   int // the gate's refusals from before the call
	requests []observed.Request
	last     time.Time
	sockets  map[network.RequestID]string
}

// intercept routes every request of the browser through the holder, those of
// workers and other windows too. It reaches only documents loaded afterwards.
func (h *holder) intercept(ctx context.Context) error {
	session := h.tab.browser.session
	paused := cdp.Events(ctx, session, fetch.RequestPaused)
	go func() {
		for event, err := range paused {
			if err == nil && event.Request != nil {
				h.decide(ctx, event)
			}
		}
	}()
	_, err := cdp.Call(ctx, session, fetch.Enable, fetch.EnableParams{})
	return h.tab.explain(ctx, err)
}

// decide ignores errors: they mean that the page has dropped the request.
func (h *holder) decide(ctx context.Context, event fetch.EventRequestPaused) {
	session := h.tab.browser.session
	switch {
	case !h.note(describe(event)):
		_, _ = cdp.Call(ctx, session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.RequestID})
	case event.ResourceType == network.ResourceTypeDocument:
		// A blank page lets the old one unload, so what it sends then is shown too.
		// Other requests stay pending: any answer would be made up, and a failure
		// would send the page down its error path.
		const blank = `<link rel="icon" href="data:,">`
		_, _ = cdp.Call(ctx, session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: event.RequestID, ResponseCode: http.StatusOK, Body: []byte(blank),
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
	}
}

func describe(event fetch.EventRequestPaused) observed.Request {
	request := observed.Request{Kind: strings.ToLower(string(event.ResourceType)), Method: event.Request.Method, URL: event.Request.URL}
	switch request.Kind {
	case "document":
		request.Kind = "navigation"
	case "xhr":
		request.Kind = "fetch"
	case "ping":
		request.Kind = "beacon"
	}
	request.ContentType = headersOf(event.Request.Headers).Get("Content-Type")
	var body strings.Builder
	for _, entry := range event.Request.PostDataEntries {
		body.Write(entry.Bytes)
	}
	request.Body = body.String()
	return request
}

func headersOf(headers network.Headers) http.Header {
	canonical := http.Header{}
	for name, value := range headers {
		text, _ := value.(string)
		for line := range strings.SplitSeq(text, "\n") {
			canonical.Add(name, line)
		}
	}
	return canonical
}

// observe notes the traffic that request interception doesn't cover.
func (h *holder) observe(event any) {
	switch event := event.(type) {
	case *network.EventWebSocketCreated:
		h.sockets[event.RequestID] = event.URL
		h.note(observed.Request{Kind: "websocket", URL: event.URL})
	case *network.EventWebSocketFrameSent:
		h.note(observed.Request{Kind: "websocket message", URL: h.sockets[event.RequestID], Body: string(event.Response.PayloadData)})
	case *network.EventWebTransportCreated:
		h.note(observed.Request{Kind: "connection", URL: event.URL})
	case *page.EventWindowOpen:
		h.noteExternal(event.URL)
	case *page.EventFrameRequestedNavigation:
		if event.Disposition == page.ClientNavigationDispositionCurrentTab {
			h.noteExternal(event.URL)
		}
	}
}

// noteExternal notes an address, such as mailto:, that would open another program.
func (h *holder) noteExternal(url string) {
	switch scheme, _, _ := strings.Cut(url, ":"); scheme {
	case "", "http", "https", "about", "data", "blob", "javascript":
	default:
		h.note(observed.Request{Kind: "external", URL: url})
	}
}

// note records a request if the call has started, and reports whether it has.
func (h *holder) note(request observed.Request) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.holding {
		h.requests, h.last = append(h.requests, request), time.Now()
	}
	return h.holding
}

// start seals the gate. From here on nothing leaves the browser.
func (h *holder) start() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.holding, h.before = true, len(h.tab.gate.Refusals())
	h.tab.gate.Seal()
}

// lastRequest returns when the page last tried to send something, or the zero time.
func (h *holder) lastRequest() time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.last
}

// held returns the requests that DevTools showed, then those that only the gate saw.
func (h *holder) held() []observed.Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	requests, unmatched := slices.Clone(h.requests), slices.Clone(h.requests)
	for _, refusal := range h.tab.gate.Refusals()[h.before:] {
		if i := slices.IndexFunc(unmatched, func(shown observed.Request) bool { return refusal.Covers(shown.URL) }); i >= 0 {
			// A socket has one connection; the browser may open several for a request.
			if strings.HasPrefix(unmatched[i].Kind, "websocket") {
				unmatched = slices.Delete(unmatched, i, i+1)
			}
			continue
		}
		request := observed.Request{Kind: "other", Method: refusal.Method, URL: refusal.URL, ContentType: refusal.ContentType, Body: refusal.Body}
		if refusal.Method == http.MethodConnect {
			request = observed.Request{Kind: "connection", URL: refusal.URL}
		}
		if !slices.Contains(requests, request) {
			requests = append(requests, request)
		}
	}
	return requests
}
