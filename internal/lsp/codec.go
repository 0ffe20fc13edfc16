package lsp

import (
	"bufio"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// codec frames messages as the protocol does. The library's own reader ends the
// connection at the first malformed message; this one answers it and reads on.
type codec struct {
	// out is the connection itself, for those answers. mu keeps them apart from other messages.
	out io.Writer
	mu  sync.Mutex
}

// WriteObject sends one message.
func (c *codec) WriteObject(_ io.Writer, message any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(c.out, message)
}

// ReadObject reads the next message that is well formed.
func (c *codec) ReadObject(in *bufio.Reader, message any) error {
	for {
		body, err := readBody(in)
		if err != nil {
			return err
		}
		if err = json.Unmarshal(body, message); err == nil {
			return nil
		}
		refusal := jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "malformed message: " + err.Error()}
		if json.Valid(body) {
			refusal.Code = jsonrpc2.CodeInvalidRequest
		}
		// The id is null where the request's own can't be read.
		var request struct{ ID *jsonrpc2.ID }
		if json.Unmarshal(body, &request) != nil {
			request.ID = nil
		}
		if err := c.WriteObject(nil, errorResponse{"2.0", request.ID, refusal}); err != nil {
			return err
		}
	}
}

type errorResponse struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

// lengthHeader may follow other text on its line: what is left of a body whose length was wrong.
// Nine digits are far more than a document at the size limit needs.
var lengthHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)content-length:[ \t]*([0-9]{1,9})\s*$`)
})

// readBody passes over everything up to the end of a header that gives a length, and returns that many bytes.
func readBody(in *bufio.Reader) ([]byte, error) {
	for length := -1; ; {
		line, err := in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		if match := lengthHeader().FindStringSubmatch(line); match != nil {
			length, _ = strconv.Atoi(match[1]) // It is only digits.
		} else if length >= 0 && strings.TrimSpace(line) == "" {
			return io.ReadAll(io.LimitReader(in, int64(length)))
		}
	}
}
