package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/toolform/toolform/internal/testkit/appgen"
)

const (
	soundInput  = `export const Input = (props) => <input {...props} />;`
	faultyInput = "// 🍲\nexport const Input = (props) => /* 🍲 */ <input pattern=\"(\" {...props} />;"
	wrapper     = `export const ToolForm = ({ name, about, children }) => <form toolname={name} tooldescription={about} toolautosubmit="">{children}</form>;`
	// wrapperUser doesn't mention WebMCP.
	wrapperUser = `import { Input } from "./ui/Input";
import { ToolForm } from "./ui/ToolForm";
export const Page = () => (
  <ToolForm name="search_help" about="Find help articles by keyword.">
    <label>Keywords <Input name="keywords" /></label>
    <label>Topic <Input name="topic" /></label>
  </ToolForm>
);`
)

// app is an editor in a small project, with all that it has been told.
type app struct {
	*editor
	shown map[string][]diagnostic
}

func startApp(t *testing.T) app {
	a := app{start(t, fullCapabilities), map[string][]diagnostic{}}
	a.save("package.json", "{}")
	a.save("ui/Input.tsx", soundInput)
	a.save("ui/ToolForm.tsx", wrapper)
	a.save("Page.tsx", wrapperUser)
	return a
}

// settle waits for the server to finish, and returns the files that have diagnostics, with their rules.
func (a app) settle() string {
	// The second reply follows all that the first one's work has published.
	for range 2 {
		ask[*hover](a.editor, "textDocument/hover", hoverParams{})
	}
	for len(a.published) > 0 {
		params := <-a.published
		a.shown[params.URI] = params.Diagnostics
	}
	var all []string
	for _, name := range []string{"Other.tsx", "Page.tsx", "ui/Input.tsx", "ui/ToolForm.tsx"} {
		if found := a.shown[a.uri(name)]; len(found) > 0 {
			all = append(all, name+": "+codes(found))
		}
	}
	return strings.Join(all, "; ")
}

func (a app) expect(want string) {
	a.Helper()
	if got := a.settle(); got != want {
		a.Fatalf("the editor shows %q, want %q", got, want)
	}
}

func (a app) show(name, text string) {
	a.notify("textDocument/didOpen", syncParams{TextDocument: textDocument{URI: a.uri(name), Text: text}})
}

func (a app) close(name string) {
	a.notify("textDocument/didClose", syncParams{TextDocument: textDocument{URI: a.uri(name)}})
}

func TestEditingASharedFileChecksItsUsers(t *testing.T) {
	a := startApp(t)
	a.save("Other.tsx", `export const Other = () => <form toolname="form1" tooldescription="x" />;`)
	a.show("ui/Input.tsx", soundInput)
	a.expect("")

	a.edit(a.uri("ui/Input.tsx"), contentChange{Text: faultyInput})
	a.expect("ui/Input.tsx: invalid-pattern")
	found := a.shown[a.uri("ui/Input.tsx")][0]
	if found.Range != rangeOf(t, faultyInput, `pattern="("`) {
		t.Errorf("the fault is at %+v", found.Range)
	}
	if use := found.RelatedInformation[len(found.RelatedInformation)-1].Location; use.URI != a.uri("Page.tsx") || use.Range.Start.Line < 4 {
		t.Errorf("it is used at %+v", use)
	}

	a.edit(a.uri("ui/Input.tsx"), contentChange{Text: `export const Input = ({ name }) => <><input name={name} /><input name={name} /></>;`})
	if got := a.settle(); !strings.HasPrefix(got, "Page.tsx: ") {
		t.Errorf("the page that isn't open has nothing: %q", got)
	}
	a.close("ui/Input.tsx")
	a.expect("")
}

func TestAPageShowsTheFaultOfASharedFile(t *testing.T) {
	a := startApp(t)
	a.save("ui/Input.tsx", faultyInput)
	a.show("Page.tsx", wrapperUser)
	a.expect("Page.tsx: invalid-pattern invalid-pattern; ui/Input.tsx: invalid-pattern")
	cause := a.shown[a.uri("Page.tsx")][0].RelatedInformation[0].Location
	if cause != (location{a.uri("ui/Input.tsx"), rangeOf(t, faultyInput, `pattern="("`)}) {
		t.Errorf("the cause is at %+v", cause)
	}
	if actions := a.actions(a.uri("Page.tsx"), textRange{End: position{99, 0}}, codeActionContext{}); len(actions) > 0 {
		t.Errorf("the page is offered %+v", actions)
	}
	for marker, want := range map[string]string{`name="topic"`: "`topic`", `name="search_help"`: "**Tool** `search_help`"} {
		if got := a.hover(a.uri("Page.tsx"), wrapperUser, marker); got == nil || !strings.Contains(got.Contents.Value, want) {
			t.Errorf("the hover on %s is %+v", marker, got)
		}
	}
	if got := a.hover(a.uri("Page.tsx"), wrapperUser, `from "./ui/ToolForm"`); got != nil {
		t.Errorf("an import has the hover %+v", got)
	}

	// The editor's text outranks the disk's, until it is closed.
	a.show("ui/Input.tsx", soundInput)
	a.expect("")
	a.close("ui/Input.tsx")
	a.expect("Page.tsx: invalid-pattern invalid-pattern; ui/Input.tsx: invalid-pattern")
	a.close("Page.tsx")
	a.expect("")
}

func TestChangesOnTheDiskAreSeen(t *testing.T) {
	const faulty = "Page.tsx: invalid-pattern invalid-pattern; ui/Input.tsx: invalid-pattern"
	a := startApp(t)
	a.show("Page.tsx", wrapperUser)
	a.expect("")
	a.save("ui/Input.tsx", faultyInput)
	a.edit(a.uri("Page.tsx"), contentChange{Text: wrapperUser + "\n"})
	a.expect(faulty)

	// The same size, and within one tick of the clock.
	a.save("ui/Input.tsx", strings.Replace(faultyInput, `"("`, `"a"`, 1))
	a.ticks <- time.Time{}
	a.expect("")

	// A file that an import prefers appears, and then an alias leads past it.
	a.save("ui/Input.tsx", faultyInput)
	a.save("ui/Input.ts", "export const Input = () => null")
	a.ticks <- time.Time{}
	a.expect("")
	a.edit(a.uri("Page.tsx"), contentChange{Text: strings.Replace(wrapperUser, "./ui/Input", "#input", 1)})
	a.expect("")
	a.save("package.json", `{"imports": {"#input": "./ui/Input.tsx"}}`)
	a.ticks <- time.Time{}
	a.expect(faulty)
}

func TestAWrappersOwnToolGoesOnceItIsUsed(t *testing.T) {
	a := startApp(t)
	hasTool := func() bool { return a.hover(a.uri("ui/ToolForm.tsx"), wrapper, "<form") != nil }
	if a.show("ui/ToolForm.tsx", wrapper); hasTool() {
		t.Error("the wrapper has a tool beside its user's")
	}
	if err := os.Remove(filepath.Join(a.folder, "Page.tsx")); err != nil {
		t.Fatal(err)
	}
	if a.ticks <- (time.Time{}); !hasTool() {
		t.Error("the wrapper has no tool, although nothing uses it")
	}
	// This one was never saved.
	if a.show("Other.tsx", wrapperUser); hasTool() {
		t.Error("the wrapper has a tool beside the unsaved user's")
	}
}

func TestAPolyfillInAnotherFileIsNoticed(t *testing.T) {
	a := startApp(t)
	a.show("Other.tsx", `navigator.modelContext.registerTool({ name: "count_items", description: "Count the items in the cart.", execute: () => 1 });`)
	without := a.settle()
	a.save("main.ts", `import "@mcp-b/global";`)
	a.ticks <- time.Time{}
	if with := a.settle(); with == without {
		t.Errorf("with a polyfill and without, the editor shows %q", with)
	}
	a.show("main.ts", "")
	a.expect(without)
}

// BenchmarkEditInApp times a keystroke in a large app, until the last of its diagnostics.
func BenchmarkEditInApp(b *testing.B) {
	folder := b.TempDir()
	if err := appgen.Write(folder, true); err != nil {
		b.Fatal(err)
	}
	for _, name := range []string{appgen.Plain, appgen.Page, appgen.Input, appgen.Wrapper, appgen.Legacy} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			e := start(b, fullCapabilities)
			e.folder = folder
			text, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				b.Fatal(err)
			}
			opened := time.Now()
			e.open(e.uri(name), string(text))
			first := time.Since(opened)
			for b.Loop() {
				e.edit(e.uri(name), contentChange{&textRange{}, " "})
				e.await(e.uri(name))
			}
			b.ReportMetric(first.Seconds()*1000, "ms/open")
		})
	}
}

func TestAListIsUnknownWhileAnotherFileChangesIt(t *testing.T) {
	const reader = `import { PATTERNS } from "./ui/patterns"; export const first = PATTERNS[0];`
	a := startApp(t)
	a.save("ui/patterns.ts", `export const PATTERNS = ["("];`)
	a.save("Other.tsx", reader)
	a.show("Page.tsx", `import { PATTERNS } from "./ui/patterns";
export const Page = () => <form toolname="search_help" tooldescription="Find help articles by keyword." toolautosubmit="">
  <label>Keywords <input name="keywords" pattern={PATTERNS[0]} /></label>
</form>;`)
	faulty := a.settle()
	if !strings.HasPrefix(faulty, "Page.tsx: ") {
		t.Fatalf("the editor shows %q", faulty)
	}
	a.show("Other.tsx", reader+` PATTERNS.unshift(".*");`)
	a.expect("")
	a.close("Other.tsx")
	a.expect(faulty)
}
