package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

//go:embed snapshot.js
var listNodes string

// maxNodes bounds the memory that a frame's snapshot takes.
const maxNodes = 2_000_000

// Frame is one document of a live page.
type Frame struct {
	// URL is the address that the document came from, whatever a router made of it since.
	URL string
	// Location is the address that the document has now.
	Location string
	// Unreachable is set if the page went on to URL, which failed to load.
	Unreachable bool
	Headers     http.Header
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
	shadowed, err := t.formsInShadowRoots(ctx)
	if err != nil {
		return nil, whileWaiting(ctx, err, "for the page to answer")
	}
	var frames []Frame
	for todo := []*page.FrameTree{tree.FrameTree}; len(todo) > 0; todo = todo[1:] {
		info := todo[0].Frame
		todo = append(todo, todo[0].ChildFrames...)
		if info.UnreachableURL != "" {
			if info.ID == t.main {
				return []Frame{{URL: info.UnreachableURL, Unreachable: true}}, nil
			}
			continue
		}
		frame, err := t.snapshotFrame(ctx, info, shadowed[info.ID])
		switch {
		case err == nil:
			frames = append(frames, frame)
		// A frame without tools, such as an advertisement, may go away while it is read.
		case info.ID == t.main || t.isGone(ctx) || errors.Is(err, ErrDisagreement) || len(t.registeredIn(info.ID)) > 0:
			return nil, whileWaiting(ctx, err, "for the page to answer")
		}
	}
	return frames, nil
}

func (t *Tab) snapshotFrame(ctx context.Context, info *cdp.Frame, shadowed []cdp.BackendNodeID) (Frame, error) {
	var listing struct {
		Frame
		HasAPI bool `json:"hasAPI"`
	}
	var err error
	if listing.Tools, err = t.toolsIn(ctx, info.ID); err != nil {
		return Frame{}, err
	}
	forms := map[cdp.BackendNodeID]string{}
	for _, form := range shadowed {
		forms[form] = ""
	}
	for _, tool := range listing.Tools {
		if tool.form != 0 {
			forms[tool.form] = tool.Name
		}
	}
	for form, name := range forms {
		const mark = `function (name) { (globalThis.toolForms ??= new Map()).set(this, name) }`
		if err := t.run(ctx, script{info.ID, form, mark}, nil, name); err != nil {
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

	listing.URL, listing.Location = info.URL, info.URL+info.URLFragment
	response := read(t, func(s *pageState) *network.EventResponseReceived { return s.documents[info.ID] })
	if response != nil && response.LoaderID == info.LoaderID {
		listing.URL, listing.Headers = response.Response.URL, headersOf(response.Response.Headers)
		if body, err := send(ctx, t, network.GetResponseBody, network.GetResponseBodyParams{RequestID: response.RequestID}); err == nil {
			listing.Source = append([]byte{}, body.Body...)
		}
	}
	return listing.Frame, nil
}

// formsInShadowRoots finds, by frame, the forms that a closed root may hide from scripts.
func (t *Tab) formsInShadowRoots(ctx context.Context) (map[cdp.FrameID][]cdp.BackendNodeID, error) {
	snapshot, err := send(ctx, t, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: []string{}})
	forms := map[cdp.FrameID][]cdp.BackendNodeID{}
	for _, document := range snapshot.Documents {
		frame, nodes := cdp.FrameID(snapshot.Strings[document.FrameID]), document.Nodes
		if nodes.ShadowRootType == nil {
			continue
		}
		for _, i := range nodes.ShadowRootType.Index {
			if snapshot.Strings[nodes.NodeName[i]] == "FORM" {
				forms[frame] = append(forms[frame], nodes.BackendNodeID[i])
			}
		}
	}
	return forms, err
}
