package live

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/syntax"
)

// NameOf returns what reports call the page at address: the address less any password.
func NameOf(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		return parsed.Redacted()
	}
	return address
}

// withTimeout gives ctx a deadline whose error names the flag that sets it.
func withTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("gave up after %v (--timeout)", limit))
}

// Fetch gets the page at address once, and compiles it without a browser.
func Fetch(ctx context.Context, address string, limit time.Duration, wholePage bool) (*compile.Page, error) {
	ctx, cancel := withTimeout(ctx, limit)
	defer cancel()
	content, response, err := get(ctx, address) //nolint:bodyclose // get has read and closed it.
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // The caller names the address.
	}
	if err != nil {
		return nil, err
	}
	reached := response.Request.URL.String()
	if content, err = decodeBody(content, response.Header); err != nil {
		return nil, undecodable(reached, err)
	}
	page, err := compileServed(nameAfterRedirects(address, reached), "", content, response.Header, wholePage)
	if err != nil || page.Declares() {
		return page, err
	}
	if err := checkToolless(address, reached, content, response.Header); err != nil {
		return nil, err
	}
	return page, nil
}

// decodeBody returns the text of a response.
func decodeBody(content []byte, headers http.Header) ([]byte, error) {
	// The client asks for gzip alone, and drops this header once it has unpacked that.
	if packing := headers.Get("Content-Encoding"); packing != "" && !strings.EqualFold(packing, "identity") {
		return nil, fmt.Errorf("it has the Content-Encoding %q, which wasn't asked for", packing)
	}
	// A byte order mark, then the header, outrank what the page says of its encoding.
	if encoding, _, certain := charset.DetermineEncoding(content, headers.Get("Content-Type")); certain {
		return encoding.NewDecoder().Bytes(content)
	}
	return content, nil
}

func get(ctx context.Context, address string) ([]byte, *http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Accept", "text/html")
	request.Header.Set("User-Agent", "toolform")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	if err := checkHTML(response.Header); err != nil {
		return nil, nil, err
	}
	content, err := new(walk.Reader).ReadAll(response.Body)
	return content, response, err
}

func checkHTML(headers http.Header) error {
	switch kind, _, _ := mime.ParseMediaType(headers.Get("Content-Type")); kind {
	case "", "text/html", "application/xhtml+xml":
		return nil
	default:
		return fmt.Errorf("the server sent %s, not an HTML page", kind)
	}
}

// compileServed compiles what a server sent, which is no template whatever its name. label is a frame's, or "".
func compileServed(name, label string, content []byte, headers http.Header, wholePage bool) (*compile.Page, error) {
	draft, err := syntax.Open(name, content, syntax.Options{Syntax: dom.HTML, WholePage: wholePage})
	if err != nil {
		return nil, err
	}
	document, err := draft.Parse()
	if err != nil {
		return nil, err
	}
	if document.Headers = headers; label != "" {
		document.Label = name + " (" + label + ")"
	}
	return compile.Compile(document)
}
