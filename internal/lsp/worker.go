package lsp

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/toolform/toolform/internal/report"
)

// worker checks documents and answers questions about them, on one goroutine.
// A failed write ends the connection, so none is checked.
type worker struct {
	server *server
	conn   *jsonrpc2.Conn
	// checked has the version of each open document that was checked last, and homes where that was. Both are by URI.
	checked map[string]*document
	homes   map[string]home
	groups  map[home]*group
	// configs are by the path of their file.
	configs map[string]*settings
	// shown is what the editor was last told of each URI.
	shown map[string]publishDiagnosticsParams
	ticks int
}

func newWorker(s *server, conn *jsonrpc2.Conn) *worker {
	return &worker{
		server: s, conn: conn, groups: map[home]*group{}, configs: map[string]*settings{}, shown: map[string]publishDiagnosticsParams{},
	}
}

func (w *worker) work(ctx context.Context) { w.do(ctx, w.server.takeTask()) }

// poll looks for changes on the disk.
func (w *worker) poll(ctx context.Context) {
	// Looking at so many files takes a few hundredths of a core's second. A larger project lets ticks pass.
	const filesPerTick = 10_000
	files := 0
	for _, g := range w.groups {
		files += g.workspace.Size()
	}
	if w.ticks++; w.ticks > files/filesPerTick {
		next := w.server.takeTask()
		w.ticks, next.looksAtDisk = 0, true
		w.do(ctx, next)
	}
}

func (w *worker) do(ctx context.Context, next task) {
	if next.looksAtDisk {
		for _, g := range w.groups {
			g.isStale = g.workspace.Refresh(ctx)
		}
	}
	if !next.isOver && (next.looksAtDisk || !maps.Equal(next.open, w.checked)) {
		w.check(ctx, next)
		w.publishChanges(ctx)
		w.forgetConfigs(ctx)
	}
	for _, request := range next.requests {
		_ = w.conn.Reply(ctx, request.id, w.answer(request))
	}
}

// answer returns nil about a text that has since been edited: a fix for it would do harm.
func (w *worker) answer(r request) any {
	if r.document == nil || w.server.current(r.document.URI) != r.document {
		return nil
	}
	if g := w.groups[w.homes[r.document.URI]]; g != nil {
		name := filepath.ToSlash(r.document.name())
		if a := g.analyses[name]; a != nil && a.document == r.document {
			a.locator = g.locatorOf(name)
			return r.answer(a)
		}
	}
	return nil
}

// check sorts the open documents into their projects, and checks each in which something has changed.
func (w *worker) check(ctx context.Context, next task) {
	all := slices.SortedFunc(maps.Values(next.open), func(a, b *document) int { return cmp.Compare(a.URI, b.URI) })
	homes, members := map[string]home{}, map[home][]*document{}
	for _, d := range all {
		at := w.homes[d.URI]
		if next.looksAtDisk || w.checked[d.URI] != d {
			at = homeOf(d, next.folders)
		}
		homes[d.URI], members[at] = at, append(members[at], d)
	}
	// Any group may read any document. One that has none of them to read again has little to do.
	isEdited := !maps.Equal(next.open, w.checked) || !maps.Equal(homes, w.homes)
	w.checked, w.homes = next.open, homes
	maps.DeleteFunc(w.groups, func(at home, _ *group) bool { return members[at] == nil })
	for at, own := range members {
		if w.groups[at] == nil {
			w.groups[at] = newGroup(ctx, at, w.settingsOf(ctx, at.config))
		}
		if g := w.groups[at]; isEdited || g.isStale {
			g.check(ctx, own, all, w.server.options.MinSeverity)
		}
	}
}

// publishChanges tells the editor of each new version of a document, and of any file whose diagnostics have changed.
func (w *worker) publishChanges(ctx context.Context) {
	now := map[string][]diagnostic{}
	for _, at := range slices.SortedFunc(maps.Keys(w.groups), func(a, b home) int { return cmp.Compare(a.root+a.stray, b.root+b.stray) }) {
		for uri, found := range w.groups[at].diagnostics {
			// Projects that lie in each other can find the same.
			earlier := now[uri]
			now[uri] = append(earlier, slices.DeleteFunc(slices.Clone(found), func(d diagnostic) bool {
				return slices.ContainsFunc(earlier, func(e diagnostic) bool { return e.Range == d.Range && e.Message == d.Message })
			})...)
		}
	}
	for uri := range w.shown {
		if _, isKept := now[uri]; !isKept {
			delete(w.shown, uri)
			w.publish(ctx, publishDiagnosticsParams{URI: uri})
		}
	}
	// The last edit comes last, so whoever waits for its version has been told all else.
	order := func(uri string) int {
		if d := w.checked[uri]; d != nil {
			return d.order
		}
		return 0
	}
	for _, uri := range slices.SortedFunc(maps.Keys(now), func(a, b string) int { return cmp.Or(order(a)-order(b), cmp.Compare(a, b)) }) {
		params := publishDiagnosticsParams{URI: uri, Diagnostics: now[uri]}
		if d := w.checked[uri]; d != nil {
			// The places are wrong if the user has typed on, and the next check is already due.
			if params.Version = &d.Version; w.server.current(uri) != d {
				continue
			}
		}
		if before, wasShown := w.shown[uri]; !wasShown || before.Version != params.Version || !reflect.DeepEqual(before.Diagnostics, params.Diagnostics) {
			w.shown[uri] = params
			w.publish(ctx, params)
		}
	}
}

// settingsOf returns the settings of a config file. It loads each version of the
// file once, and then tells the user of a mistake in it.
func (w *worker) settingsOf(ctx context.Context, file configFile) *settings {
	before := w.configs[file.path]
	if before != nil && before.file == file {
		return before
	}
	loaded := loadSettings(file)
	w.configs[file.path] = loaded
	if loaded.mistake != nil {
		_ = w.conn.Notify(ctx, "window/showMessage", showMessageParams{messageTypeError, "toolform: " + report.Printable(loaded.mistake.Error())})
	}
	if loaded.mistake != nil || before != nil && before.mistake != nil {
		w.publish(ctx, publishDiagnosticsParams{URI: uriOf(file.path), Diagnostics: loaded.diagnostics()})
	}
	return loaded
}

// forgetConfigs drops those that govern no open document.
func (w *worker) forgetConfigs(ctx context.Context) {
	used := map[string]bool{}
	for at := range w.groups {
		used[at.config.path] = true
	}
	for path, unused := range w.configs {
		if used[path] {
			continue
		}
		if delete(w.configs, path); unused.mistake != nil {
			w.publish(ctx, publishDiagnosticsParams{URI: uriOf(path)})
		}
	}
}

func (w *worker) publish(ctx context.Context, params publishDiagnosticsParams) {
	// Only an empty list clears what the editor shows; null doesn't.
	params.Diagnostics = append([]diagnostic{}, params.Diagnostics...)
	_ = w.conn.Notify(ctx, "textDocument/publishDiagnostics", params)
}
