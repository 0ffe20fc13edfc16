package lsp

import (
	"cmp"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/toolform/toolform/internal/project"
)

// document is one version of an open file. It never changes.
type document struct {
	textDocument
	// path is "" for a buffer that isn't a file.
	path string
	// content is Text. The workspace compares it with the last one at each check, which is quick if it is the same slice.
	content []byte
	// order counts from 1, and is greatest for the document that was edited last.
	order int
}

func newDocument(item textDocument) *document {
	d := &document{textDocument: item, path: pathOf(item.URI, runtime.GOOS == "windows"), content: []byte(item.Text)}
	if d.path != "" {
		d.path = filepath.Clean(d.path)
	}
	return d
}

func (d *document) edited(version int, changes []contentChange) *document {
	next := *d
	next.Version = version
	for _, change := range changes {
		next.Text = applyChange(next.Text, change)
	}
	next.content = []byte(next.Text)
	return &next
}

// name is what the compiler picks the syntax by. A buffer that isn't a file has only its language.
func (d *document) name() string {
	if d.path != "" {
		return d.path
	}
	extensions := map[string]string{
		"javascript": "js", "typescript": "ts", "javascriptreact": "jsx", "typescriptreact": "tsx", "markdown": "md",
	}
	return "untitled." + cmp.Or(extensions[d.LanguageID], d.LanguageID)
}

func (d *document) file() project.File { return project.File{Path: d.name(), Content: d.content} }

// pathOf returns the path that a file URI names, and "" for any other URI.
func pathOf(uri string, windows bool) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return ""
	}
	switch {
	case !windows:
		return parsed.Path
	case parsed.Host != "" && parsed.Host != "localhost":
		return `\\` + parsed.Host + strings.ReplaceAll(parsed.Path, "/", `\`)
	}
	return strings.ReplaceAll(strings.TrimPrefix(parsed.Path, "/"), "/", `\`)
}

func uriOf(path string) string {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, ok := strings.CutPrefix(uri.Path, "//"); ok {
		host, rest, _ := strings.Cut(share, "/")
		uri.Host, uri.Path = host, "/"+rest
	}
	return uri.String()
}
