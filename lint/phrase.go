package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
)

// plural picks the wording for a count.
func plural(count int, one, several string) string {
	if count == 1 {
		return one
	}
	return several
}

// listed joins items as a sentence does, and cuts a long list short.
func listed(items []string) string {
	const most = 6
	switch last := len(items) - 1; {
	case last <= 0:
		return strings.Join(items, "")
	case last > most:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	default:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
}

// quoteAll lists page texts in quotes.
func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return listed(quoted)
}

// toolPhrase names a tool in a message.
func toolPhrase(name string) string {
	if name == "" {
		return "this tool"
	}
	return "tool " + quote(name)
}

// aboutParams returns a group's message: `parameter "a" of tool "t"`, then the wording that fits the count.
func aboutParams(tool *compile.Tool, one, several string) func([]string) string {
	return func(names []string) string {
		// A name may be computed.
		if slices.Contains(names, "") {
			return fmt.Sprintf("%s of %s %s", plural(len(names), "a parameter", "parameters"), toolPhrase(tool.Name), plural(len(names), one, several))
		}
		return fmt.Sprintf("%s %s of %s %s", plural(len(names), "parameter", "parameters"), quoteAll(names),
			toolPhrase(tool.Name), plural(len(names), one, several))
	}
}

// controlPhrase says what kind of control it is, such as "hidden input".
func controlPhrase(control *compile.Control) string {
	switch {
	case control.IsCheckable(), !control.Node.Is("input"):
		return control.Type
	case control.Type == "":
		return "input"
	}
	return control.Type + " input"
}
