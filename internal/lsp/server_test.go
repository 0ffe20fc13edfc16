package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/toolform/toolform/lint"
)

const soundPage = `<h1>Recipes 🍲</h1>
<p>🥕🥕 café</p><form toolname="search_recipes" tooldescription="Search the recipes by ingredient 🥕" toolautosubmit>
  <label>Ingredient to look for <input name="ingredient" required></label>
  <button>Search</button>
</form>
`

const faultyAttribute = `toolautosubmit="false"`

var faultyPage = strings.Replace(soundPage, "toolautosubmit", faultyAttribute, 1)

func TestLifeCycle(t *testing.T) {
	e := connect(t, lint.Warning)
	refused := func(method string, params any, code int64) {
		t.Helper()
		err := e.conn.Call(t.Context(), method, params, nil)
		if refusal, ok := errors.AsType[*jsonrpc2.Error](err); !ok || refusal.Code != code {
			t.Errorf("%s gave %v, want code %d", method, err, code)
		}
	}
	refused("textDocument/hover", hoverParams{}, -32002)
	e.notify("textDocument/didOpen", syncParams{TextDocument: textDocument{URI: e.uri("early.html"), Text: faultyPage}})

	const want = `{"capabilities":{"textDocumentSync":{"openClose":true,"change":2},"hoverProvider":true,` +
		`"codeActionProvider":{"codeActionKinds":["quickfix","source.fixAll.toolform"]}},"serverInfo":{"name":"toolform","version":"1.2.3"}}`
	if got := ask[json.RawMessage](e, "initialize", initializeParams{}); string(got) != want {
		t.Errorf("initialize gave %s", got)
	}
	refused("initialize", initializeParams{}, -32600)
	refused("textDocument/rename", hoverParams{}, -32601)
	refused("textDocument/hover", nil, -32602)
	refused("textDocument/hover", json.RawMessage(`{"position":"here"}`), -32602)
	e.notify("$/cancelRequest", json.RawMessage(`{"id":1}`))
	e.notify("textDocument/didChange", json.RawMessage(`[1]`))
	e.edit(e.uri("never-opened.html"), contentChange{Text: faultyPage})
	if got := e.hover(e.uri("early.html"), faultyPage, "<form"); got != nil || len(e.published) > 0 {
		t.Error("a document that was never properly opened was checked")
	}

	if got := ask[json.RawMessage](e, "shutdown", nil); string(got) != "null" {
		t.Errorf("shutdown gave %s", got)
	}
	refused("textDocument/hover", hoverParams{}, -32600)
	e.notify("exit", nil)
	if err := <-e.served; err != nil {
		t.Error(err)
	}
}

func TestLeavingWithoutShutdown(t *testing.T) {
	for _, leave := range []func(*editor){func(e *editor) { e.notify("exit", nil) }, func(e *editor) { _ = e.conn.Close() }} {
		e := start(t, noCapabilities)
		leave(e)
		if err := <-e.served; !errors.Is(err, ErrNoShutdown) {
			t.Errorf("the server ended with %v", err)
		}
	}
}

func TestFindingAndItsFix(t *testing.T) {
	for name, shape := range map[string]func(string) string{
		"LF":       func(text string) string { return text },
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"minified": strings.NewReplacer("\n", "").Replace,
		"BOM":      func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "") },
		"charset":  func(text string) string { return `<meta charset="shift_jis">` + text },
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t, fullCapabilities)
			uri, text := e.uri("a.html"), shape(faultyPage)
			found, place := e.open(uri, text), rangeOf(t, text, faultyAttribute)
			if codes(found) != "autosubmit-value" || found[0].Range != place || found[0].Severity != 1 || !strings.Contains(found[0].Message, "\nhelp: ") {
				t.Fatalf("got %+v, want one error at %v", found, place)
			}

			actions := e.actions(uri, textRange{place.End, place.End}, codeActionContext{})
			if len(actions) != 1 || actions[0].IsPreferred || !strings.Contains(actions[0].Title, "changes behaviour") || !reflect.DeepEqual(actions[0].Diagnostics[0], found[0]) {
				t.Fatalf("got %+v, want one unsafe fix", actions)
			}
			change := actions[0].Edit.DocumentChanges[0]
			if change.TextDocument != (textDocument{URI: uri, Version: e.version}) {
				t.Errorf("the fix is for %+v", change.TextDocument)
			}
			if got, want := applyEdits(text, change.Edits), strings.Replace(text, " "+faultyAttribute, "", 1); got != want {
				t.Errorf("the fix gave %q, want %q", got, want)
			}
			e.edit(uri, contentChange{&change.Edits[0].Range, change.Edits[0].NewText})
			if left := e.await(uri); len(left) > 0 {
				t.Errorf("after the fix: %+v", left)
			}
		})
	}
}

func TestADiagnosticHasItsRelatedPlace(t *testing.T) {
	const hidden = `<input type="hidden" name="plan" value="😀">`
	const text = `<form toolname="join_club" tooldescription="Join the club.">` + "\r\n<p>😀</p>" + hidden + "\r\n" +
		`<label>Plan <input name="plan"></label><button>Join</button></form>`
	e := start(t, fullCapabilities)
	found := e.open(e.uri("a.html"), text)
	want := []relatedInformation{{location{e.uri("a.html"), rangeOf(t, text, hidden)}, "the hidden input"}}
	if codes(found) != "name-collision" || !reflect.DeepEqual(found[0].RelatedInformation, want) {
		t.Errorf("got %+v, want the related place %+v", found, want)
	}
}

func TestWhichFixesAreOffered(t *testing.T) {
	e := start(t, noCapabilities)
	uri := e.uri("a.html")
	place := e.open(uri, faultyPage)[0].Range
	for _, test := range []struct {
		name    string
		at      textRange
		context codeActionContext
		want    int
	}{
		{"elsewhere", textRange{}, codeActionContext{}, 0},
		{"a selection around it", textRange{End: position{9, 0}}, codeActionContext{}, 1},
		{"named by the editor", textRange{}, codeActionContext{Diagnostics: []shownDiagnostic{{place, "toolform"}}}, 1},
		{"another server's", textRange{}, codeActionContext{Diagnostics: []shownDiagnostic{{place, "html"}}}, 0},
		{"only quick fixes", place, codeActionContext{Only: []string{"quickfix"}}, 1},
		{"only refactorings", place, codeActionContext{Only: []string{"refactor"}}, 0},
		{"fix all leaves unsafe fixes", place, codeActionContext{Only: []string{"source.fixAll"}}, 0},
	} {
		actions := e.actions(uri, test.at, test.context)
		if len(actions) != test.want {
			t.Errorf("%s: got %+v", test.name, actions)
		} else if test.want > 0 && (actions[0].Edit.DocumentChanges != nil || len(actions[0].Edit.Changes[uri]) != 1) {
			t.Errorf("%s: an editor without versioned edits got %+v", test.name, actions[0].Edit)
		}
	}
}

func TestFixAllMakesOnlyTheSafeFixes(t *testing.T) {
	const description = ` toolparamdescription="The course 🍲"`
	const group = "<fieldset><label><input type=radio name=course value=soup" + description + "> Soup</label>\n" +
		"<label><input type=radio name=course value=dessert> Dessert</label></fieldset><button>"
	for _, lineEnd := range []string{"\n", "\r\n", "\r", ""} {
		e := start(t, fullCapabilities)
		uri, text := e.uri("a.html"), "\uFEFF"+strings.ReplaceAll(strings.Replace(faultyPage, "<button>", group, 1), "\n", lineEnd)
		want := strings.NewReplacer(description, "", "<fieldset", "<fieldset"+description).Replace(text)
		e.open(uri, text)
		for _, kind := range []string{"source", "source.fixAll", "source.fixAll.toolform", "quickfix"} {
			at := rangeOf(t, text, description)
			actions := e.actions(uri, at, codeActionContext{Only: []string{kind}})
			if len(actions) != 1 || actions[0].IsPreferred != (kind == "quickfix") {
				t.Fatalf("%s: got %+v", kind, actions)
			}
			if got := applyEdits(text, actions[0].Edit.DocumentChanges[0].Edits); got != want {
				t.Errorf("%s gave %q, want %q", kind, got, want)
			}
		}
	}
}

func TestChangesApplyInOrderAndClosingClears(t *testing.T) {
	e := start(t, fullCapabilities)
	uri := "untitled:Untitled-1"
	if found := e.open(uri, ""); len(found) > 0 {
		t.Fatalf("an empty buffer has %+v", found)
	}
	end := rangeOf(t, "😀\n"+soundPage, "toolautosubmit").End
	e.edit(uri, contentChange{Text: soundPage}, contentChange{&textRange{}, "😀\n"}, contentChange{&textRange{end, end}, `="false"`})
	if found := e.await(uri); len(found) != 1 || found[0].Range != rangeOf(t, "\n"+faultyPage, faultyAttribute) {
		t.Fatalf("got %+v", found)
	}
	e.notify("textDocument/didClose", syncParams{TextDocument: textDocument{URI: uri}})
	if found := e.await(uri); len(found) > 0 {
		t.Errorf("a closed document has %+v", found)
	}
}

func TestUnreadableFile(t *testing.T) {
	e := start(t, fullCapabilities)
	uri, text := e.uri("a.html"), "<form toolname=a tooldescription=b>"+strings.Repeat("<div>", 600)
	if found := e.open(uri, text); len(found) != 1 || !strings.HasPrefix(found[0].Message, "could not check this file: ") {
		t.Errorf("got %+v", found)
	}
	if got := e.hover(uri, text, "<form"); got != nil {
		t.Errorf("hover gave %+v", got)
	}
	e.edit(uri, contentChange{Text: soundPage})
	if found := e.await(uri); len(found) > 0 {
		t.Errorf("once mended: %+v", found)
	}
}

func TestBurstLeavesNoStaleWork(t *testing.T) {
	e := start(t, fullCapabilities)
	uri := e.uri("a.html")
	// With its queue full, the editor reads one more message and stops. That
	// holds the worker at the second file's diagnostics while the burst arrives.
	for range cap(e.published) {
		e.published <- publishDiagnosticsParams{}
	}
	for _, opened := range []string{e.uri("first.html"), e.uri("second.html"), uri} {
		e.notify("textDocument/didOpen", syncParams{TextDocument: textDocument{URI: opened, Text: faultyPage}})
	}
	const edits = 500
	for range edits {
		e.edit(uri, contentChange{&textRange{}, "\n"})
	}
	stale, err := e.conn.DispatchCall(t.Context(), "textDocument/codeAction", codeActionParams{TextDocument: textDocument{URI: uri}, Range: textRange{End: position{9999, 0}}})
	if err != nil {
		t.Fatal(err)
	}
	e.edit(uri, contentChange{&textRange{}, "\n"})
	e.notify("$/setTrace", struct{}{}) // Once the server takes this, it has noted the last edit.

	first := <-e.published
	for first.URI != uri {
		first = <-e.published
	}
	if line := first.Diagnostics[0].Range.Start.Line; *first.Version != e.version || line != edits+2 {
		t.Errorf("the first diagnostics are for version %d of %d, on line %d", *first.Version, e.version, line)
	}
	var actions []codeAction
	if err := stale.Wait(t.Context(), &actions); err != nil || len(actions) > 0 {
		t.Errorf("a request about older text gave %+v, %v", actions, err)
	}
}

// BenchmarkEdit times a keystroke, from the editor's message to its diagnostics.
func BenchmarkEdit(b *testing.B) {
	const paragraph = "<section><h2>Soup 🍲</h2><p>Simmer the <a href=\"/stock\">stock</a> for an hour, then season it.</p></section>\n"
	for _, size := range []int{10 << 10, 1 << 20} {
		b.Run(fmt.Sprintf("%dKiB", size>>10), func(b *testing.B) {
			e := start(b, fullCapabilities)
			uri, text := e.uri("a.html"), strings.Repeat(paragraph, size/len(paragraph))+faultyPage
			e.open(uri, text)
			at := rangeOf(b, text, "Search</button>").Start
			for b.Loop() {
				e.edit(uri, contentChange{&textRange{at, position{at.Line, at.Character + 1}}, "S"})
				if found := e.await(uri); len(found) != 1 {
					b.Fatalf("got %+v", found)
				}
			}
		})
	}
}
