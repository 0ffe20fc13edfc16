package browser_test

import (
	"errors"
	"testing"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/browser/gate"
	"github.com/toolform/toolform/internal/testkit/browsertest"
)

// Chrome 160 renames a tool's window to source. Each case has getTools() answer as another browser would.
func TestToolsAreFoundUnderEitherNameOfTheirWindow(t *testing.T) {
	t.Parallel()
	session := browsertest.Start(t)
	site := &browser.Site{Page: "index.html", Markup: []byte(`<form toolname="own" tooldescription="d"></form>
		<iframe srcdoc="<form toolname=framed tooldescription=d></form>"></iframe>`)}
	for rewrite, want := range map[string]error{
		`tool => tool`: nil,
		`({window, source = window, ...tool}) => ({...tool, source})`: nil,
		`tool => ({...tool, source: null})`:                           browser.ErrDisagreement,
	} {
		tab, err := session.Open(t.Context(), site, gate.Nowhere)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(tab.Close)
		err = errors.Join(tab.Load(t.Context(), site.URL(), ""), tab.InOwnWorld(t.Context(), `
			const api = document.modelContext, getTools = api.getTools.bind(api);
			ModelContext.prototype.getTools = async () => (await getTools()).map(`+rewrite+`);`))
		if err != nil {
			t.Fatal(err)
		}
		frames, err := tab.Snapshot(t.Context())
		if !errors.Is(err, want) || err == nil && (len(frames) != 2 || len(frames[0].Tools) != 1 || frames[0].Tools[0].Name != "own") {
			t.Errorf("%s: got %d frames and %v", rewrite, len(frames), err)
		}
	}
}
