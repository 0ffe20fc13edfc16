package locale

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// maxPHPDepth is how deep arrays are read. Each level goes over the code within it once more.
const maxPHPDepth = 16

// readPHP returns the array that one of Laravel's catalogues returns.
func readPHP(project *source.Project, name string) dom.Value {
	file := project.File(name)
	if file == nil {
		return dom.Value{}
	}
	return source.Derive(project, "locale:"+name, func() dom.Value {
		words := lex(file, markup.PHP)
		start := words.Find("return") + 1
		return phpValue(words[start:words.Until(start, ";")], 0)
	})
}

// phpValue reads a string, or an array with strings as its keys. Anything else is unknown.
func phpValue(words markup.Lexemes, depth int) dom.Value {
	if len(words) == 1 {
		written := words[0].Text
		if text, isPlain := words[0].Plain(); isPlain {
			return dom.Value{Type: dom.StringType, Text: text}
		} else if len(written) > 1 && written[0] == '\'' {
			text = strings.NewReplacer(`\\`, `\`, `\'`, `'`).Replace(written[1 : len(written)-1])
			return dom.Value{Type: dom.StringType, Text: text}
		}
	}
	if words.At(0) == "array" {
		words = words[1:]
	}
	if len(words) < 2 || words[0].Nests() <= 0 || words.After(0) != len(words) || depth > maxPHPDepth {
		return dom.Value{}
	}
	array := dom.Value{Type: dom.ObjectType}
	for words = words[1 : len(words)-1]; len(words) > 0; {
		entry := words[:words.Until(0, ",")]
		words = words[min(len(entry)+1, len(words)):]
		if entry.At(1) == "=>" {
			// Of two equal keys, the later one is found.
			array.Add(dom.Field{Key: phpValue(entry[:1], depth).Text, Value: phpValue(entry[2:], depth+1)})
		}
	}
	return array
}
