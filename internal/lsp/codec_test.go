package lsp

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestMalformedMessageDoesNotEndTheServer(t *testing.T) {
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	for name, c := range map[string]struct{ sent, answer string }{
		"not JSON":           {frame(`{"jsonrpc":`), `"id":null,"error":{"code":-32700`},
		"an empty body":      {frame(``), `"id":null,"error":{"code":-32700`},
		"no method":          {frame(`{"jsonrpc":"2.0","id":7}`), `"id":7,"error":{"code":-32600`},
		"a numeric method":   {frame(`{"jsonrpc":"2.0","id":"a","method":3}`), `"id":"a","error":{"code":-32600`},
		"an object as id":    {frame(`{"jsonrpc":"2.0","id":{},"method":"shutdown"}`), `"id":null,"error":{"code":-32600`},
		"a batch":            {frame(`[{"jsonrpc":"2.0","id":1,"method":"shutdown"}]`), `"code":-32600`},
		"a number":           {frame(`5`), `"code":-32600`},
		"null":               {frame(`null`), `"code":-32600`},
		"too short a length": {"Content-Length: 3\r\n\r\n" + `{"jsonrpc":"2.0"}`, `"code":-32700`},
		"no length":          {"Content-Type: x\r\n\r\n{}", ""},
		"a word as length":   {"Content-Length: many\r\n\r\n{}", ""},
		"stray text":         {"hello\n", ""},
	} {
		var out bytes.Buffer
		in := frame(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`) + c.sent +
			frame(`{"jsonrpc":"2.0","id":2,"method":"shutdown"}`) + frame(`{"jsonrpc":"2.0","method":"exit"}`)
		err := Serve(t.Context(), struct {
			io.ReadCloser
			io.Writer
		}{io.NopCloser(strings.NewReader(in)), &out}, Options{})
		if err != nil || !strings.Contains(out.String(), c.answer) || !strings.Contains(out.String(), `"id":2,"result":null`) {
			t.Errorf("%s: the server ended with %v, and wrote %s", name, err, &out)
		}
	}
}
