package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/chromedp/cdproto"
	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	protocol "github.com/chromedp/cdproto/webmcp"
	"github.com/chromedp/chromedp"

	"github.com/toolform/toolform/internal/browser/gate"
)

// ErrNoWebMCP says that the browser is too old, or built without WebMCP.
var ErrNoWebMCP = errors.New("has no WebMCP")

// worldName names the script world that toolform works in. It shares the DOM
// with the page, but not what the page's scripts did to JavaScript's built-ins.
const worldName = "toolform"

// Tab is a window with storage and a network gate of its own.
type Tab struct {
	browser *Browser
	gate    *gate.Gate
	session *chromedp.Target
	main    cdp.FrameID
	stop    context.CancelFunc
	// crashed is done, with the cause, once the page's process has died.
	crashed context.Context
	crash   context.CancelCauseFunc

	mu    sync.Mutex
	state pageState
}

// Open makes a tab. site, which may be nil, serves gate.SiteHost.
func (b *Browser) Open(ctx context.Context, site http.Handler, reach gate.Reach) (*Tab, error) {
	g, err := gate.Open(site, reach)
	if err != nil {
		return nil, err
	}
	t := &Tab{browser: b, gate: g, state: newPageState()}
	t.crashed, t.crash = context.WithCancelCause(context.Background())
	tab, stop := chromedp.NewContext(b.ctx, chromedp.WithListener(t.observe),
		chromedp.WithNewBrowserContext(func(p *target.CreateBrowserContextParams) {
			p.ProxyServer, p.ProxyBypassList = g.URL(), throughProxy
		}))
	t.stop = stop
	defer context.AfterFunc(ctx, stop)()
	if _, err := chromedp.Run(tab, t.prepare); err != nil {
		err = t.explain(ctx, err)
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Tab) prepare(ctx context.Context, session *chromedp.Target) (chromedp.Void, error) {
	t.mu.Lock()
	t.session, t.main = session, cdp.FrameID(session.TargetID)
	t.mu.Unlock()
	_, err := cdp.Call(ctx, session, protocol.Enable, cdp.Empty{})
	if refusal := (*cdproto.Error)(nil); errors.As(err, &refusal) {
		return chromedp.Void{}, t.browser.lacksWebMCP()
	}
	_, denied := cdp.Call(ctx, t.browser.session, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
	})
	// chromedp mirrors the DOM and the style sheets, which costs time on every load.
	return chromedp.Void{}, errors.Join(err, denied,
		session.Call(ctx, css.CommandDisable, nil, nil), session.Call(ctx, dom.CommandDisable, nil, nil))
}

func (b *Browser) lacksWebMCP() error {
	return fmt.Errorf("%s %w; install a newer Chromium or Chrome, or name one with --browser-path", b.Version, ErrNoWebMCP)
}

// Close discards the tab. What the page sends as it unloads goes nowhere.
func (t *Tab) Close() {
	t.gate.Seal()
	t.stop()
	t.gate.Close()
}

// explain replaces the error of an interrupted command with what interrupted it.
func (t *Tab) explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case t.crashed.Err() != nil:
		return context.Cause(t.crashed)
	case t.browser.ctx.Err() != nil || errors.Is(err, context.Canceled):
		return ErrCrashed
	}
	return err
}

// send runs a DevTools command in the tab. A crashed page never answers, so a
// crash ends the wait.
func send[P, R any](ctx context.Context, t *Tab, command cdp.Command[P, R], params P) (R, error) {
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.crashed, cancel)()
	result, err := cdp.Call(waiting, t.session, command, params)
	return result, t.explain(ctx, err)
}

// world returns toolform's script world in a frame.
func (t *Tab) world(ctx context.Context, frame cdp.FrameID) (runtime.ExecutionContextID, error) {
	world, err := send(ctx, t, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frame, WorldName: worldName})
	return world.ExecutionContextID, err
}

// script says where a JavaScript function runs: in a frame, with a node as `this` if one is given.
type script struct {
	frame    cdp.FrameID
	node     cdp.BackendNodeID
	function string
}

// run calls the function with strings as arguments, and decodes its result into result unless that is nil.
func (t *Tab) run(ctx context.Context, s script, result any, arguments ...string) error {
	world, err := t.world(ctx, s.frame)
	if err != nil {
		return err
	}
	params := runtime.CallFunctionOnParams{
		FunctionDeclaration: s.function, ExecutionContextID: world, ReturnByValue: new(true), AwaitPromise: new(true),
	}
	if s.node != 0 {
		node, err := send(ctx, t, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: s.node, ExecutionContextID: world})
		if err != nil {
			return err
		}
		params.ObjectID, params.ExecutionContextID = node.Object.ObjectID, 0
	}
	for _, argument := range arguments {
		value, err := json.Marshal(argument)
		if err != nil {
			return err
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	reply, err := send(ctx, t, runtime.CallFunctionOn, params)
	switch {
	case err != nil:
		return err
	case reply.ExceptionDetails != nil && reply.ExceptionDetails.Exception != nil:
		return errors.New(reply.ExceptionDetails.Exception.Description)
	case reply.ExceptionDetails != nil:
		return errors.New(reply.ExceptionDetails.Text)
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Result.Value, result)
}
