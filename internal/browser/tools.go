package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	protocol "github.com/chromedp/cdproto/webmcp"

	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Tool is a tool that the browser has registered.
type Tool struct {
	// Tool has no location. Its InputSchema is nil for a script tool that has none.
	webmcp.Tool
	// Script is where registerTool was called. It is nil for a form tool.
	Script *Caller
	// CallSeen is set if that call was recorded. Nothing else shows ExposedTo and OutputSchema.
	CallSeen bool

	id    protocol.ToolID
	frame cdp.FrameID
	form  cdp.BackendNodeID
}

// Caller is a place in a script. Line and Column count from 1; Column counts UTF-16 units.
type Caller struct {
	URL          string
	Line, Column int
}

// ErrDisagreement says that the two ways of listing a page's tools differ, so that neither can be trusted.
var ErrDisagreement = errors.New("DevTools and the page disagree on its tools")

// toolsIn returns a frame's tools, by name as getTools() sorts them.
//
// They come from getTools(), since DevTools leaves out titles, orders numeric
// keys otherwise and drops a schema that has a non-ASCII key. Only DevTools knows
// the form or script behind a tool.
func (t *Tab) toolsIn(ctx context.Context, frame cdp.FrameID) ([]Tool, error) {
	// DevTools' events may arrive a moment after the page's answer.
	const attempts, pause = 10, 50 * time.Millisecond
	for attempt := 1; ; attempt++ {
		listed, err := t.pageTools(ctx, frame)
		if err != nil {
			return nil, err
		}
		tools, err := matchTools(listed, t.registeredIn(frame))
		if err == nil {
			return tools, t.addGiven(ctx, frame, tools)
		} else if attempt == attempts {
			return nil, fmt.Errorf("%w; toolform may be too old for %s", err, t.browser.Version)
		}
		time.Sleep(pause)
	}
}

// ownTools is an expression that lists a frame's tools without those of the frames around
// it. Chrome 160 renamed a tool's window to source. A tool that has neither is taken for the frame's own.
const ownTools = `(await document.modelContext.getTools()).filter(tool => {
	const owner = 'source' in tool ? tool.source : tool.window;
	return owner === window || owner === undefined;
})`

// pageTools returns what getTools() lists for a frame. That is nothing where WebMCP is switched off.
func (t *Tab) pageTools(ctx context.Context, frame cdp.FrameID) (schema.Array, error) {
	// listTools waits on a timer, and timers never fire in a frame whose scripts are sandboxed away.
	const function = `async function () { try { return ` + ownTools + `.length > 0 } catch { return false } }`
	var hasTools bool
	if err := t.run(ctx, script{frame: frame, function: function}, &hasTools); err != nil || !hasTools {
		return nil, err
	}
	answer, err := t.listTools(ctx, frame)
	if err != nil {
		return nil, err
	}
	listed, err := schema.Parse(answer)
	list, _ := listed.(schema.Array)
	return list, err
}

// matchTools joins the page's list with that of DevTools. It is an error unless they name the same tools.
func matchTools(listed schema.Array, registered []*protocol.Tool) ([]Tool, error) {
	byName := map[string]*protocol.Tool{}
	for _, tool := range registered {
		byName[tool.Name] = tool
	}
	var tools []Tool
	for _, item := range listed {
		entry, _ := item.(schema.Object)
		if origin := byName[entry.Text("name")]; origin != nil {
			tools = append(tools, newTool(entry, origin))
		}
	}
	if len(tools) != len(listed) || len(tools) != len(byName) {
		return nil, fmt.Errorf("%w: DevTools lists %d, getTools() lists %d, and they have %d in common",
			ErrDisagreement, len(byName), len(listed), len(tools))
	}
	return tools, nil
}

func newTool(listed schema.Object, registered *protocol.Tool) Tool {
	tool := Tool{id: registered.ToolID, frame: registered.FrameID, form: registered.BackendNodeID}
	hints := cmp.Or(registered.Annotations, &protocol.Annotation{})
	tool.Tool = webmcp.Tool{
		Name: registered.Name, Kind: webmcp.FormTool, Title: listed.Text("title"), Description: listed.Text("description"),
		Autosubmit: hints.Autosubmit, InputSchema: listed.Object("inputSchema"),
	}
	if tool.form == 0 {
		tool.Kind, tool.Script = webmcp.ScriptTool, &Caller{}
		tool.Annotations = schema.Object{}.
			With("readOnlyHint", schema.Bool(hints.ReadOnly)).
			With("untrustedContentHint", schema.Bool(hints.UntrustedContent)).
			With("consequentialHint", schema.Bool(hints.Consequential)).
			With("debugging", schema.Bool(hints.Debugging))
		for _, call := range cmp.Or(registered.StackTrace, &runtime.StackTrace{}).CallFrames {
			if call.URL != recorderURL {
				tool.Script = &Caller{call.URL, int(call.LineNumber) + 1, int(call.ColumnNumber) + 1}
				break
			}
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
			const tools = ` + ownTools + `;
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

func (t *Tab) registered() []*protocol.Tool {
	return read(t, func(s *pageState) []*protocol.Tool { return slices.Clone(s.tools) })
}

func (t *Tab) registeredIn(frame cdp.FrameID) []*protocol.Tool {
	return slices.DeleteFunc(t.registered(), func(tool *protocol.Tool) bool { return tool.FrameID != frame })
}
