// Package lsp is the language server: findings as the user types, their fixes,
// and the schema of the form or control under the cursor.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/toolform/toolform/lint"
)

const serverName = "toolform"

// Options adjust the server.
type Options struct {
	// Version is told to the editor.
	Version string
	// MinSeverity is that of the mildest findings that are shown.
	MinSeverity lint.Severity
}

// ErrNoShutdown means that the editor left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type phase int

const (
	starting phase = iota
	running
	shutDown
)

// server has two goroutines. One reads messages and only notes what they ask
// for, so it keeps up with any typing. The worker does all checking, always of
// the newest text, so a burst of edits leaves no backlog.
type server struct {
	options Options
	wake    chan struct{}

	mu     sync.Mutex
	phase  phase
	client clientCapabilities
	// folders are those that the editor has open.
	folders []string
	open    map[string]*document
	// edits counts the versions of all documents.
	edits int
	// looksAtDisk is set if the editor has told of a change on the disk.
	looksAtDisk bool
	requests    []request
}

// request is a question about one version of a document.
type request struct {
	id       jsonrpc2.ID
	document *document
	// answer returns a result for JSON to encode.
	answer func(*analysis) any
}

// Serve speaks the protocol on a stream until the editor leaves.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options Options) error {
	return serve(ctx, stream, options, time.Tick(time.Second))
}

// serve looks for changed files at each tick. Editors differ too much in
// whether they watch files for a server to rely on them.
func serve(ctx context.Context, stream io.ReadWriteCloser, options Options, ticks <-chan time.Time) error {
	s := &server{options: options, wake: make(chan struct{}, 1), open: map[string]*document{}}
	conn := jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(stream, &codec{out: stream}), s)
	w := newWorker(s, conn)
	for {
		select {
		case <-s.wake:
			w.work(ctx)
		case <-ticks:
			w.poll(ctx)
		case <-conn.DisconnectNotify():
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.phase != shutDown {
				return ErrNoShutdown
			}
			return nil
		}
	}
}

// Handle takes one message. A failed write ends the connection, so it isn't checked.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, message *jsonrpc2.Request) {
	switch {
	case message.Method == "exit":
		_ = conn.Close()
	case message.Notif:
		s.notified(message)
	default:
		switch result, err := s.asked(message); {
		case errors.Is(err, errQueued):
		case err != nil:
			_ = conn.ReplyWithError(ctx, message.ID, asRPCError(err))
		default:
			_ = conn.Reply(ctx, message.ID, result)
		}
	}
}

// errQueued means that the worker will reply.
var errQueued = errors.New("queued")

func asRPCError(err error) *jsonrpc2.Error {
	if known, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return known
	}
	return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
}

// asked returns the result of a request: nil, but for initialize.
func (s *server) asked(message *jsonrpc2.Request) (*initializeResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.phase == starting && message.Method == "initialize":
		return s.initialize(message)
	case s.phase == starting:
		return nil, &jsonrpc2.Error{Code: codeServerNotInitialized, Message: "initialize must come first"}
	case s.phase == shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has shut down"}
	}
	switch client := s.client; message.Method {
	case "initialize":
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server is already initialized"}
	case "shutdown":
		s.phase = shutDown
		clear(s.open)
		return nil, nil
	case "textDocument/hover":
		params, err := decode[hoverParams](message)
		if err != nil {
			return nil, err
		}
		markdown := slices.Contains(client.TextDocument.Hover.ContentFormat, kindMarkdown)
		return nil, s.queue(message.ID, params.TextDocument, func(a *analysis) any { return a.hover(params.Position, markdown) })
	case "textDocument/codeAction":
		params, err := decode[codeActionParams](message)
		if err != nil {
			return nil, err
		}
		versioned := client.Workspace.WorkspaceEdit.DocumentChanges
		return nil, s.queue(message.ID, params.TextDocument, func(a *analysis) any { return a.codeActions(params, versioned) })
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unsupported method " + message.Method}
}

func (s *server) initialize(message *jsonrpc2.Request) (*initializeResult, error) {
	params, err := decode[initializeParams](message)
	if err != nil {
		return nil, err
	}
	s.phase, s.client = running, params.Capabilities
	for _, folder := range append(params.WorkspaceFolders, workspaceFolder{params.RootURI}) {
		if path := pathOf(folder.URI, runtime.GOOS == "windows"); path != "" {
			s.folders = append(s.folders, filepath.Clean(path))
		}
	}
	info := map[string]string{"name": serverName, "version": s.options.Version}
	return &initializeResult{json.RawMessage(capabilities), info}, nil
}

func (s *server) queue(id jsonrpc2.ID, about textDocument, answer func(*analysis) any) error {
	s.requests = append(s.requests, request{id, s.open[about.URI], answer})
	s.wakeWorker()
	return errQueued
}

// notified follows the editor's documents. The protocol has no reply for a
// notification, so one that is unknown or malformed is dropped.
func (s *server) notified(message *jsonrpc2.Request) {
	params, err := decode[syncParams](message)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil || s.phase != running {
		return
	}
	uri := params.TextDocument.URI
	switch before := s.open[uri]; {
	case message.Method == "textDocument/didOpen":
		s.open[uri] = newDocument(params.TextDocument)
	case message.Method == "textDocument/didChange" && before != nil:
		s.open[uri] = before.edited(params.TextDocument.Version, params.ContentChanges)
	case message.Method == "textDocument/didClose" && before != nil:
		delete(s.open, uri)
	case message.Method == "workspace/didChangeWatchedFiles":
		s.looksAtDisk, uri = true, ""
	default:
		return
	}
	if after := s.open[uri]; after != nil {
		s.edits++
		after.order = s.edits
	}
	s.wakeWorker()
}

func (s *server) wakeWorker() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// current returns the newest version of a document, or nil if it is closed.
func (s *server) current(uri string) *document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open[uri]
}

// task is what the worker has to do.
type task struct {
	open     map[string]*document
	folders  []string
	requests []request
	// looksAtDisk is set if files may have changed there, and isOver once the server has shut down.
	looksAtDisk, isOver bool
}

func (s *server) takeTask() task {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := task{maps.Clone(s.open), s.folders, s.requests, s.looksAtDisk, s.phase == shutDown}
	s.requests, s.looksAtDisk = nil, false
	return next
}

func decode[T any](message *jsonrpc2.Request) (T, error) {
	var params T
	if message.Params == nil {
		return params, errors.New(message.Method + " needs params")
	}
	err := json.Unmarshal(*message.Params, &params)
	return params, err
}
