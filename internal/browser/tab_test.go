package browser_test

import (
	"errors"
	"testing"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/testkit/browsertest"
)

func TestCrashEndsOnlyItsOwnTab(t *testing.T) {
	t.Parallel()
	session := browsertest.Start(t)
	site := &browser.Site{Page: "index.html", Markup: []byte("<p>")}
	ctx, tab := openTab(t, session, site)
	if err := tab.Load(ctx, site.URL(), ""); err != nil {
		t.Fatal(err)
	}
	_ = tab.Crash(ctx)
	if _, err := tab.Snapshot(ctx); !errors.Is(err, browser.ErrPageCrashed) {
		t.Errorf("a crashed tab gave %v", err)
	}
	ctx, tab = openTab(t, session, site)
	if err := tab.Load(ctx, site.URL(), ""); err != nil {
		t.Errorf("the next tab gave %v", err)
	}
}

func TestTabsShareNoStorage(t *testing.T) {
	t.Parallel()
	session := browsertest.Start(t)
	site := &browser.Site{Page: "index.html", Markup: []byte(`<script>
		if (!localStorage.seen && !document.cookie) document.write('<form toolname=first tooldescription=d></form>');
		localStorage.seen = document.cookie = 'seen=1';
	</script>`)}
	for range 2 {
		ctx, tab := openTab(t, session, site)
		if err := tab.Load(ctx, site.URL(), ""); err != nil {
			t.Fatal(err)
		}
		if frames, err := tab.Snapshot(ctx); err != nil || len(frames[0].Tools) != 1 {
			t.Errorf("the page saw an earlier visit, or failed: %v", err)
		}
	}
}
