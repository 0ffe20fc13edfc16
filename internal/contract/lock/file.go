package lock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/toolform/toolform/webmcp"
)

// FileName is the usual name of a lock file.
const FileName = "toolform.lock.json"

// MaxSize is the size in bytes of the largest lock file.
const MaxSize = 256 << 20

// version rises only with a change that an older release would misread.
const version = 1

// ErrConflict is the refusal of a lock file that a merge left unresolved.
var ErrConflict = errors.New("the lock file holds merge-conflict markers; run 'toolform lock' to write it again")

// ErrLaterVersion is part of the refusal of a lock file that a later release wrote.
var ErrLaterVersion = errors.New("upgrade toolform")

// file is the stored format. Annotations, ExposedTo, OutputSchema and InputTypes are missing in one from before they were recorded.
type file struct {
	Version int           `json:"version"`
	Tools   []webmcp.Tool `json:"tools"`
}

// Distinct returns each distinct tool once, in its normal form, sorted by name.
func Distinct(tools []webmcp.Tool) []webmcp.Tool {
	distinct := map[string]webmcp.Tool{}
	for _, tool := range tools {
		tool = Normal(tool)
		distinct[Identity(tool)] = tool
	}
	sorted := make([]webmcp.Tool, 0, len(distinct))
	for _, identity := range slices.Sorted(maps.Keys(distinct)) {
		sorted = append(sorted, distinct[identity])
	}
	slices.SortStableFunc(sorted, func(a, b webmcp.Tool) int { return cmp.Compare(a.Name, b.Name) })
	return sorted
}

// Encode returns the lock file of tools as [Distinct] gives them.
func Encode(tools []webmcp.Tool) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(file{version, tools})
	if out.Len() > MaxSize {
		return nil, fmt.Errorf("the lock file would be larger than the limit of %d MiB", MaxSize>>20)
	}
	return out.Bytes(), err
}

// Resembles reports whether content starts as a lock file does, and no page.
func Resembles(content []byte) bool {
	rest, opens := bytes.CutPrefix(bytes.TrimSpace(text(content)), []byte("{"))
	return opens && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`)) || conflicted(text(content))
}

// text decodes by the byte order mark, if there is one. It can't fail: bad bytes become U+FFFD.
func text(content []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	return decoded
}

func conflicted(text []byte) bool {
	marked := bytes.HasPrefix(text, []byte("<<<<<<<")) || bytes.Contains(text, []byte("\n<<<<<<<"))
	return marked && bytes.Contains(text, []byte(`"inputSchema"`)) && bytes.Contains(text, []byte(`"version"`))
}

// Decode reads a lock file. Keys that it doesn't know are passed over.
func Decode(content []byte) ([]webmcp.Tool, error) {
	content = text(content)
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, errors.New("the lock file is empty")
	}
	// The version is read first and alone: nothing else of a later one is known, and it may precede a conflict.
	if found := leadingVersion(content); found > version {
		return nil, laterVersion(found)
	}
	if conflicted(content) {
		return nil, ErrConflict
	}
	var lock file
	err := json.Unmarshal(content, &lock)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: not valid JSON: %w", 1+bytes.Count(content[:syntax.Offset], []byte("\n")), err)
	}
	switch {
	case lock.Version > version:
		return nil, laterVersion(lock.Version)
	case lock.Version < 1 || err == nil && lock.Tools == nil:
		return nil, errors.New(`not a lock file: it needs a "version" number and a "tools" list, as 'toolform lock' writes them`)
	case err != nil:
		return nil, fmt.Errorf("the lock file is damaged: %w", err)
	}
	for i, tool := range lock.Tools {
		if tool.InputSchema == nil || tool.Kind != webmcp.FormTool && tool.Kind != webmcp.ScriptTool {
			return nil, fmt.Errorf(`the lock file is damaged: tool %d (%q) needs a "kind" of form or script, and an "inputSchema"`, i+1, tool.Name)
		}
	}
	return lock.Tools, nil
}

// leadingVersion returns the version of a file that starts with it, or else 0.
func leadingVersion(content []byte) int {
	var head struct{ Version int }
	first, _, _ := bytes.Cut(content, []byte(","))
	_ = json.Unmarshal(slices.Concat(first, []byte("}")), &head) // A failure leaves it 0.
	return head.Version
}

func laterVersion(found int) error {
	return fmt.Errorf("the lock file has version %d, and this toolform reads up to version %d; %w", found, version, ErrLaterVersion)
}
