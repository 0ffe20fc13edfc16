package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

//go:embed snapshot.js
var listNodes string

// maxNodes bounds the memory that a frame's snapshot takes.
const maxNodes = 2_000_000

// Frame is one document of a live page.
type Frame struct {
	URL     string
	Headers http.Header
	// Source is the markup that the server sent, as UTF-8. It is nil where
	// there was no response, as for srcdoc, or the browser has not kept it.
	Source []byte
	// Off says why WebMCP is switched off in the frame, and is "" where it is on.
	Off string `json:"off"`
	// Nodes are in tree order, the document first.
	Nodes []Node `json:"nodes"`
	Tools []Tool
}

// Node is a node of a live document.
type Node struct {
	// Kind is "document", "element", "foreign", "text", "comment", "shadow", or "content" for a template's.
	Kind string `json:"kind"`
	// Parent is an index into the frame's nodes, and -1 for the document.
	Parent int         `json:"parent"`
	Name   string      `json:"name"`
	Text   string      `json:"text"`
	Attrs  [][2]string `json:"attrs"`
	// Form is the index of a control's form owner, or 0.
	Form int `json:"form"`
	// Tool is the name under which a form is registered, or "".
	Tool string `json:"tool"`
}

// Snapshot returns the page's documents as they are now, the main one first.
func (t *Tab) Snapshot(ctx context.Context) ([]Frame, error) {
	tree, err := send(ctx, t, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return nil, whileWaiting(ctx, err, "for the page to answer")
	}
	var frames []Frame
	for todo := []*page.FrameTree{tree.FrameTree}; len(todo) > 0; todo = todo[1:] {
		info := todo[0].Frame
		todo = append(todo, todo[0].ChildFrames...)
		if info.UnreachableURL != "" {
			if info.ID == t.main {
				return nil, fmt.Errorf("the page went on to %s, which could not be loaded", info.UnreachableURL)
			}
			continue
		}
		frame, err := t.snapshotFrame(ctx, info)
		switch {
		case err == nil:
			frames = append(frames, frame)
		// A frame without tools, such as an advertisement, may go away while it is read.
		case info.ID == t.main || t.isGone(ctx) || len(t.registeredIn(info.ID)) > 0:
			return nil, whileWaiting(ctx, err, "for the page to answer")
		}
	}
	return frames, nil
}

func (t *Tab) snapshotFrame(ctx context.Context, info *cdp.Frame) (Frame, error) {
	var listing struct {
		Frame
		HasAPI bool `json:"hasAPI"`
	}
	var err error
	if listing.Tools, err = t.toolsIn(ctx, info.ID); err != nil {
		return Frame{}, err
	}
	for _, tool := range listing.Tools {
		const mark = `function (name) { (globalThis.toolForms ??= new Map()).set(this, name) }`
		if tool.form == 0 {
			continue
		}
		if err := t.run(ctx, script{info.ID, tool.form, mark}, nil, tool.Name); err != nil {
			return Frame{}, err
		}
	}
	var text string
	if err := t.run(ctx, script{frame: info.ID, function: listNodes}, &text, strconv.Itoa(maxNodes)); err != nil {
		return Frame{}, err
	}
	if err := json.Unmarshal([]byte(text), &listing); err != nil {
		return Frame{}, err
	}
	if info.ID == t.main && listing.Off == "" && !listing.HasAPI {
		return Frame{}, t.browser.lacksWebMCP()
	}

	listing.URL = info.URL
	response := read(t, func(s *pageState) *network.EventResponseReceived { return s.documents[info.ID] })
	if response != nil && response.LoaderID == info.LoaderID {
		listing.Headers = headersOf(response.Response.Headers)
		body, _ := send(ctx, t, network.GetResponseBody, network.GetResponseBodyParams{RequestID: response.RequestID})
		listing.Source = body.Body
	}
	return listing.Frame, nil
}
