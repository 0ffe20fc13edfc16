package browser

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/webmcp"

	"github.com/toolform/toolform/schema"
)

// Tool is a tool that the browser has registered.
type Tool struct {
	Name, Title, Description string
	// InputSchema is nil for a script tool that has none.
	InputSchema schema.Object
	Annotations webmcp.Annotation
	// Script is where registerTool was called. It is nil for a form tool.
	Script *Caller

	id    webmcp.ToolID
	frame cdp.FrameID
	form  cdp.BackendNodeID
}

// Caller is a place in a script. Line and Column count from 1; Column counts UTF-16 units.
type Caller struct {
	URL          string
	Line, Column int
}

// toolsIn returns a frame's tools, by name as getTools() sorts them.
func (t *Tab) toolsIn(ctx context.Context, frame cdp.FrameID) ([]Tool, error) {
	registered := t.registeredIn(frame)
	if len(registered) == 0 {
		return nil, nil
	}
	titles, err := t.titles(ctx, frame)
	tools := make([]Tool, len(registered))
	for i := range tools {
		tools[i] = newTool(registered[i])
		tools[i].Title = titles[tools[i].Name]
	}
	slices.SortFunc(tools, func(a, b Tool) int { return strings.Compare(a.Name, b.Name) })
	return tools, err
}

func newTool(registered *webmcp.Tool) Tool {
	tool := Tool{
		Name: registered.Name, Description: registered.Description,
		id: registered.ToolID, frame: registered.FrameID, form: registered.BackendNodeID,
	}
	// A script may register any JSON value, or none. What is no object is no schema.
	_ = json.Unmarshal(registered.InputSchema, &tool.InputSchema)
	if registered.Annotations != nil {
		tool.Annotations = *registered.Annotations
	}
	if tool.form == 0 {
		tool.Script = &Caller{}
		if trace := registered.StackTrace; trace != nil && len(trace.CallFrames) > 0 {
			call := trace.CallFrames[0]
			tool.Script = &Caller{call.URL, int(call.LineNumber) + 1, int(call.ColumnNumber) + 1}
		}
	}
	return tool
}

// titles returns the titles of a frame's tools, which DevTools leaves out.
func (t *Tab) titles(ctx context.Context, frame cdp.FrameID) (map[string]string, error) {
	const function = `async function () {
		const tools = await document.modelContext.getTools();
		return tools.filter(tool => tool.window === window).map(tool => [tool.name, tool.title ?? '']);
	}`
	var pairs [][2]string
	if err := t.run(ctx, script{frame: frame, function: function}, &pairs); err != nil {
		return nil, err
	}
	titles := map[string]string{}
	for _, pair := range pairs {
		titles[pair[0]] = pair[1]
	}
	return titles, nil
}

// RetakeSchemas makes the browser compute each form's schema again. It keeps a
// snapshot, which misses options and labels that came after the last control,
// and retakes it when the form's children change.
func (t *Tab) RetakeSchemas(ctx context.Context) error {
	// A control named "appendChild" hides the form's method.
	const touch = `function () { Node.prototype.appendChild.call(this, new Comment()).remove() }`
	for _, tool := range t.registered() {
		if tool.BackendNodeID == 0 {
			continue
		}
		if err := t.run(ctx, script{tool.FrameID, tool.BackendNodeID, touch}, nil); err != nil {
			return err
		}
	}
	return t.ping(ctx)
}

func (t *Tab) registered() []*webmcp.Tool {
	return read(t, func(s *pageState) []*webmcp.Tool { return slices.Clone(s.tools) })
}

func (t *Tab) registeredIn(frame cdp.FrameID) []*webmcp.Tool {
	return slices.DeleteFunc(t.registered(), func(tool *webmcp.Tool) bool { return tool.FrameID != frame })
}
