package browser

import (
	"context"
	"slices"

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
//
// They come from getTools(), since DevTools leaves out titles, orders numeric
// keys otherwise and drops a schema that has a non-ASCII key. Only DevTools knows
// the form or script behind a tool.
func (t *Tab) toolsIn(ctx context.Context, frame cdp.FrameID) ([]Tool, error) {
	if len(t.registeredIn(frame)) == 0 {
		return nil, nil
	}
	answer, err := t.listTools(ctx, frame)
	if err != nil {
		return nil, err
	}
	listed, err := schema.Parse(answer)
	if err != nil {
		return nil, err
	}
	registered := map[string]*webmcp.Tool{}
	for _, tool := range t.registeredIn(frame) {
		registered[tool.Name] = tool
	}
	var tools []Tool
	list, _ := listed.(schema.Array)
	for _, item := range list {
		entry, _ := item.(schema.Object)
		if origin := registered[entry.Text("name")]; origin != nil {
			tools = append(tools, newTool(entry, origin))
		}
	}
	return tools, nil
}

func newTool(listed schema.Object, registered *webmcp.Tool) Tool {
	tool := Tool{
		Name: registered.Name, Title: listed.Text("title"), Description: listed.Text("description"), InputSchema: listed.Object("inputSchema"),
		id: registered.ToolID, frame: registered.FrameID, form: registered.BackendNodeID,
	}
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

// listTools returns a frame's own tools as indented JSON.
func (t *Tab) listTools(ctx context.Context, frame cdp.FrameID) ([]byte, error) {
	// Registration is queued, so the list is read until two answers in a row agree.
	const function = `async function () {
		if (!document.modelContext) return '';
		for (let last; ; await new Promise(resolve => setTimeout(resolve, 2))) {
			const tools = (await document.modelContext.getTools()).filter(tool => tool.window === window);
			const now = JSON.stringify(tools.map(({name, title = '', description, inputSchema}) => ({
				name, title, description, inputSchema: typeof inputSchema === 'string' ? JSON.parse(inputSchema) : inputSchema,
			})), null, 2) + '\n';
			if (now === last) return now;
			last = now;
		}
	}`
	var answer string
	if err := t.run(ctx, script{frame: frame, function: function}, &answer); err != nil {
		return nil, err
	}
	if answer == "" {
		return nil, t.browser.lacksWebMCP()
	}
	return []byte(answer), nil
}

// Matches reports whether a pattern of a schema matches somewhere in text, as JavaScript sees it.
func (t *Tab) Matches(ctx context.Context, pattern, text string) (bool, error) {
	const function = `function (pattern, text) { return new RegExp(pattern, 'v').test(text) }`
	var matches bool
	err := t.run(ctx, script{frame: t.main, function: function}, &matches, pattern, text)
	return matches, whileWaiting(ctx, err, "for the pattern "+pattern)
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
