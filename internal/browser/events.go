package browser

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	protocol "github.com/chromedp/cdproto/webmcp"
)

// ErrPageCrashed says that the page's process died, usually for lack of memory.
var ErrPageCrashed = errors.New("the page crashed the browser's tab")

// pageState is what a tab's events have told so far.
type pageState struct {
	tools  []*protocol.Tool // in order of registration
	parsed bool             // the main document's DOMContentLoaded has fired
	loaded bool
	// changed is when the page last did something that may lead to a new tool.
	changed      time.Time
	toolsChanged time.Time
	pending      map[network.RequestID]time.Time
	// documents holds the response that each frame's document came in.
	documents map[cdp.FrameID]*network.EventResponseReceived
	// undecodable has the requests whose bodies were not in their Content-Encoding.
	undecodable map[network.RequestID]bool
	// listener also gets each event, with the tab locked.
	listener func(event any)
}

func newPageState() pageState {
	return pageState{
		pending: map[network.RequestID]time.Time{}, documents: map[cdp.FrameID]*network.EventResponseReceived{},
		undecodable: map[network.RequestID]bool{},
	}
}

// observe runs on chromedp's reader, so it must not wait for the browser.
func (t *Tab) observe(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := &t.state
	switch event := event.(type) {
	case *protocol.EventToolsAdded:
		s.tools = append(s.tools, event.Tools...)
		s.toolsChanged = time.Now()
	case *protocol.EventToolsRemoved:
		for _, gone := range event.Tools {
			s.tools = slices.DeleteFunc(s.tools, func(tool *protocol.Tool) bool {
				return tool.Name == gone.Name && tool.FrameID == gone.FrameID
			})
		}
		s.toolsChanged = time.Now()
	case *page.EventFrameNavigated:
		// The browser announces no removal for the tools of a document that goes away.
		s.dropTools(event.Frame.ID)
		if event.Frame.ParentID == "" {
			s.tools, s.parsed, s.loaded = nil, false, false
			clear(s.pending)
		}
	case *page.EventFrameDetached:
		s.dropTools(event.FrameID)
	case *page.EventDomContentEventFired:
		s.parsed, s.changed = true, time.Now()
	case *page.EventLoadEventFired:
		s.loaded, s.changed = true, time.Now()
	case *network.EventRequestWillBeSent:
		if slices.Contains(leadToTools, event.Type) {
			s.pending[event.RequestID] = time.Now()
		}
	case *network.EventResponseReceived:
		if event.Type == network.ResourceTypeDocument {
			s.documents[event.FrameID] = event
		}
	case *network.EventLoadingFinished:
		s.finish(event.RequestID)
	case *network.EventLoadingFailed:
		if strings.HasPrefix(event.ErrorText, "net::ERR_CONTENT_DECODING") {
			s.undecodable[event.RequestID] = true
		}
		s.finish(event.RequestID)
	case *page.EventJavascriptDialogOpening:
		// A dialog stops the page until someone answers.
		go send(t.browser.ctx, t, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) //nolint:errcheck // The wait that follows reports a dead page.
	case *inspector.EventTargetCrashed:
		t.crash(ErrPageCrashed)
	}
	if s.listener != nil {
		s.listener(event)
	}
}

// leadToTools are the kinds of request whose answer may add a tool.
var leadToTools = []network.ResourceType{
	network.ResourceTypeDocument, network.ResourceTypeScript, network.ResourceTypeFetch, network.ResourceTypeXHR,
}

func (s *pageState) finish(request network.RequestID) {
	if _, ok := s.pending[request]; ok {
		delete(s.pending, request)
		s.changed = time.Now()
	}
}

func (s *pageState) dropTools(frame cdp.FrameID) {
	s.tools = slices.DeleteFunc(s.tools, func(tool *protocol.Tool) bool { return tool.FrameID == frame })
	s.changed = time.Now()
}

// read returns what get makes of the tab's state.
func read[T any](t *Tab, get func(*pageState) T) T {
	t.mu.Lock()
	defer t.mu.Unlock()
	return get(&t.state)
}
