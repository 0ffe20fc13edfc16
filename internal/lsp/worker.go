package lsp

import (
	"context"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/toolform/toolform/internal/report"
)

// worker checks documents and answers questions about them, on one goroutine.
// A failed write ends the connection, so none is checked.
type worker struct {
	server *server
	conn   *jsonrpc2.Conn
	// analyses hold the last one published for each open document.
	analyses map[string]*analysis
	// configs are by the path of their file.
	configs map[string]*settings
}

func (w *worker) work(ctx context.Context) {
	changed, requests := w.server.takeWork()
	for _, uri := range changed {
		w.check(ctx, uri)
	}
	for _, request := range requests {
		_ = w.conn.Reply(ctx, request.id, w.answer(request))
	}
}

// answer returns nil about a text that has since been edited: a fix for it would do harm.
func (w *worker) answer(r request) any {
	if r.document == nil || w.server.current(r.document.URI) != r.document {
		return nil
	}
	if a := w.analyses[r.document.URI]; a != nil && a.document == r.document {
		return r.answer(a)
	}
	return nil
}

func (w *worker) check(ctx context.Context, uri string) {
	document := w.server.current(uri)
	if document == nil {
		delete(w.analyses, uri)
		w.publish(ctx, uri, nil, nil)
		return
	}
	a := analyze(document, w.settingsOf(ctx, configFileFor(document)), w.server.options.MinSeverity)
	w.analyses[uri] = a
	// The places are wrong if the user has typed on, and the next check is already due.
	if w.server.current(uri) == document {
		w.publish(ctx, uri, &document.Version, a.diagnostics())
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
		w.publish(ctx, uriOf(file.path), nil, loaded.diagnostics())
	}
	return loaded
}

// noticeConfigChanges checks again each document whose config has changed,
// appeared or gone, and forgets the configs that govern no open document.
func (w *worker) noticeConfigChanges(ctx context.Context) {
	used := map[string]bool{}
	for uri, a := range w.analyses {
		file := configFileFor(a.document)
		if used[file.path] = true; file != a.settings.file {
			w.check(ctx, uri)
		}
	}
	for path, unused := range w.configs {
		if used[path] {
			continue
		}
		delete(w.configs, path)
		if unused.mistake != nil {
			w.publish(ctx, uriOf(path), nil, nil)
		}
	}
}

func (w *worker) publish(ctx context.Context, uri string, version *int, diagnostics []diagnostic) {
	// Only an empty list clears what the editor shows; null doesn't.
	_ = w.conn.Notify(ctx, "textDocument/publishDiagnostics", publishDiagnosticsParams{uri, version, append([]diagnostic{}, diagnostics...)})
}
