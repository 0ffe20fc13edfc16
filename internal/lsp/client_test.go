package lsp

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/toolform/toolform/lint"
)

const (
	fullCapabilities = `{"workspace":{"workspaceEdit":{"documentChanges":true}},"textDocument":{"hover":{"contentFormat":["markdown","plaintext"]}}}`
	noCapabilities   = `{}`
)

// editor is a client on the other end of a real byte stream.
type editor struct {
	testing.TB
	folder    string
	conn      *jsonrpc2.Conn
	ticks     chan time.Time
	published chan publishDiagnosticsParams
	messages  chan showMessageParams
	served    chan error
	version   int
}

func connect(tb testing.TB, minSeverity lint.Severity) *editor {
	e := &editor{
		TB: tb, folder: tb.TempDir(), ticks: make(chan time.Time), served: make(chan error, 1),
		published: make(chan publishDiagnosticsParams, 4096), messages: make(chan showMessageParams, 16),
	}
	ours, theirs := net.Pipe()
	go func() {
		e.served <- serve(tb.Context(), theirs, Options{Version: "1.2.3", MinSeverity: minSeverity}, e.ticks)
	}()
	e.conn = jsonrpc2.NewConn(tb.Context(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}), e, jsonrpc2.SetLogger(silent{}))
	return e
}

type silent struct{}

func (silent) Printf(string, ...any) {}

func start(tb testing.TB, capabilities string) *editor {
	e := connect(tb, lint.Warning)
	e.initialize(capabilities)
	return e
}

func (e *editor) initialize(capabilities string) {
	ask[initializeResult](e, "initialize", json.RawMessage(`{"processId":null,"rootUri":null,"capabilities":`+capabilities+`}`))
	e.notify("initialized", struct{}{})
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	switch message.Method {
	case "textDocument/publishDiagnostics":
		params, _ := decode[publishDiagnosticsParams](message)
		e.published <- params
	case "window/showMessage":
		params, _ := decode[showMessageParams](message)
		e.messages <- params
	}
}

func (e *editor) notify(method string, params any) {
	e.Helper()
	if err := e.conn.Notify(e.Context(), method, params); err != nil {
		e.Fatal(err)
	}
}

func ask[T any](e *editor, method string, params any) T {
	e.Helper()
	var result T
	if err := e.conn.Call(e.Context(), method, params, &result); err != nil {
		e.Fatal(err)
	}
	return result
}

func (e *editor) uri(name string) string { return uriOf(filepath.Join(e.folder, name)) }

func (e *editor) save(name, text string) {
	e.Helper()
	path := filepath.Join(e.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		e.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) open(uri, text string) []diagnostic {
	e.Helper()
	e.version++
	e.notify("textDocument/didOpen", syncParams{TextDocument: textDocument{uri, e.version, "html", text}})
	return e.await(uri)
}

func (e *editor) edit(uri string, changes ...contentChange) {
	e.version++
	e.notify("textDocument/didChange", syncParams{textDocument{URI: uri, Version: e.version}, changes})
}

// await returns the next diagnostics for uri that aren't of an older version.
func (e *editor) await(uri string) []diagnostic {
	e.Helper()
	for {
		select {
		case params := <-e.published:
			if params.URI != uri || params.Version != nil && *params.Version < e.version {
				continue
			}
			if params.Diagnostics == nil {
				e.Fatal("diagnostics are null, not a list")
			}
			return params.Diagnostics
		case <-time.After(time.Minute):
			e.Fatal("no diagnostics came for", uri)
		}
	}
}

// hover asks about the place where marker first stands in text.
func (e *editor) hover(uri, text, marker string) *hover {
	e.Helper()
	return ask[*hover](e, "textDocument/hover", hoverParams{textDocument{URI: uri}, rangeOf(e, text, marker).Start})
}

func (e *editor) actions(uri string, at textRange, context codeActionContext) []codeAction {
	e.Helper()
	return ask[[]codeAction](e, "textDocument/codeAction", codeActionParams{textDocument{URI: uri}, at, context})
}

// positionAfter counts as the specification does, with none of the server's code.
func positionAfter(text string) position {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	return position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func rangeOf(tb testing.TB, text, marker string) textRange {
	tb.Helper()
	before, _, found := strings.Cut(text, marker)
	if !found {
		tb.Fatalf("the text has no %q", marker)
	}
	return textRange{positionAfter(before), positionAfter(before + marker)}
}

func applyEdits(text string, edits []textEdit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b textEdit) int { return offsetOf(text, a.Range.Start) - offsetOf(text, b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		text = applyChange(text, contentChange{&edit.Range, edit.NewText})
	}
	return text
}

func codes(diagnostics []diagnostic) string {
	var all []string
	for _, d := range diagnostics {
		all = append(all, d.Code)
	}
	return strings.Join(all, " ")
}
