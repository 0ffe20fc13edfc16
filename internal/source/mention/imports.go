package mention

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// Any module may change an object that it imports. This file finds those that plainly do, so that only they are parsed.

// ImportsIn returns the part of a script or a component that has its import statements.
func ImportsIn(content []byte) []byte {
	// Code between two imports is rare, and is short if it is there.
	const widestGap, longestClause = 1 << 10, 16 << 10
	text := view(content)
	start := strings.Index(text, "import ")
	end := start
	for at := start; at >= 0; at = ascii.Index(text[:min(len(text), end+widestGap)], end, "import ") {
		end = at + len("import ")
		if quote := strings.IndexAny(text[end:min(len(text), end+longestClause)], `"'`); quote >= 0 {
			end += quote + 1
			end += max(strings.IndexByte(text[end:], text[end-1])+1, 0)
		}
	}
	if start < 0 {
		return nil
	}
	return content[start:end]
}

// imported yields each variable that some import statements declare, after its key.
func imported(statements string) iter.Seq2[string, string] {
	return func(yield func(key, variable string) bool) {
		for statement := range strings.SplitSeq(statements, "import ") {
			quote := strings.IndexAny(statement, `"'`)
			if quote < 0 {
				continue
			}
			specifier, _, _ := strings.Cut(statement[quote+1:], statement[quote:quote+1])
			stem := Stem(specifier)
			outside, inside, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(statement[:quote]), "from"), "{")
			for whole := range strings.SplitSeq(outside, ",") {
				if _, variable := renamed(whole); variable != "" && !yield(stem, variable) {
					return
				}
			}
			for named := range strings.SplitSeq(strings.TrimRight(inside, "}"+ascii.Spaces), ",") {
				key, variable := renamed(named)
				if key == "default" {
					key = stem
				}
				if variable != "" && !yield(key, variable) {
					return
				}
			}
		}
	}
}

// renamed takes apart "a as b", or "a". A comment may stand before it.
func renamed(clause string) (exported, variable string) {
	lastWord := func(text string) string {
		text = strings.TrimSpace(text)
		return text[strings.LastIndexAny(text, ascii.Spaces)+1:]
	}
	exported, _, _ = strings.Cut(clause, " as ")
	return lastWord(exported), lastWord(clause)
}

// ChangedImports returns the keys of the imports that a script or a component plainly changes or extends.
// A key is the name of the export or, for a default export or a whole module, the [Stem] of the specifier.
func ChangedImports(content []byte) (keys []string) {
	for key, variable := range imported(view(ImportsIn(content))) {
		if changes(view(content), variable) {
			keys = append(keys, strings.Clone(key))
		}
	}
	return keys
}

// ChangesImport reports whether a key is among the [ChangedImports].
func ChangesImport(content []byte, key string) bool {
	for other, variable := range imported(view(ImportsIn(content))) {
		if other == key && changes(view(content), variable) {
			return true
		}
	}
	return false
}

func changes(code, variable string) bool {
	for at := strings.Index(code, variable); at >= 0; at = ascii.Index(code, at+len(variable), variable) {
		before, after := code[:at], code[at+len(variable):]
		if at > 0 && (ascii.IsWordByte(code[at-1]) || code[at-1] == '.') || ascii.WordAt(after, 0) != "" {
			continue
		}
		if ascii.HasAnySuffix(before, "delete ", "extends ", ".assign(") || startsChange(after) {
			return true
		}
	}
	return false
}

// startsChange reports whether the code after a variable leads through its parts to an assignment, or to a method that changes one.
func startsChange(code string) bool {
	const longest = 512
	code = code[:min(len(code), longest)]
	for at, depth := 0, 0; at < len(code); at++ {
		switch c := code[at]; {
		case c == '[' || c == '(':
			depth++
		case depth > 0 && (c == ']' || c == ')'):
			depth--
		case depth > 0, ascii.IsSpace(c):
		case c == '.':
			method := ascii.WordAt(code, at+1)
			if at += len(method); strings.HasPrefix(code[at+1:], "(") && (IsMutator(method) || method == "set" || method == "add") {
				return true
			}
		case (c == '!' || c == '?') && ascii.HasAnyPrefix(code[at+1:], ".", "["):
		default:
			rest := code[at:]
			return strings.TrimSpace(code[:at]) != "" && !ascii.HasAnyPrefix(rest, "==", "=>") &&
				ascii.HasAnyPrefix(rest, "=", "+=", "-=", "*=", "??=", "||=", "&&=", "++", "--")
		}
	}
	return false
}

// IsMutator reports whether a method of arrays changes its array.
func IsMutator(method string) bool {
	return slices.Contains([]string{"push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill", "copyWithin"}, method)
}

// Stem returns the part of a file's path that every import of it spells out.
func Stem(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	if folder := path.Base(path.Dir(name)); stem == "index" && folder != "." {
		return folder
	}
	return stem
}
