package script

import (
	"strings"

	"github.com/toolform/toolform/internal/js"
	"github.com/toolform/toolform/internal/mention"
	"github.com/toolform/toolform/internal/source"
)

// doubtShared makes unknown the top-level variables that another script of the page may change.
func doubtShared(program *js.Program, changes map[string]source.Span) {
	own := program.Root.Span
	for _, variable := range program.Variables {
		places, found := changes[variable.Name.Text]
		isFinal := variable.IsFixed() && variable.Init() != nil && (variable.Init().Kind == js.String || variable.Init().Kind == js.Number)
		if found && !isFinal && (places.Start < own.Start || places.End > own.End) {
			variable.Doubt()
		}
	}
}

// changesIn returns, for each name that a script of the file seems to change, the span from the first
// such place to the last. It goes by the text, since scripts without a tool are never parsed.
func changesIn(file *source.File) map[string]source.Span {
	changes, done := map[string]source.Span{}, 0
	for at := range mention.Word(file.Text, "script") {
		if at <= done || file.Text[at-1] != '<' {
			continue
		}
		tagLength := strings.IndexByte(file.Text[at:], '>') + 1
		if tagLength == 0 {
			break
		}
		body := bodyAfter(file, source.Span{End: at + tagLength})
		noteChanges(changes, file.Text[:body.End], body.Start)
		done = body.End
	}
	return changes
}

func noteChanges(changes map[string]source.Span, code string, from int) {
	previous := ""
	for at := from; at < len(code); {
		end := nameEnd(code, at)
		if end == at {
			at++
			continue
		}
		name := code[at:end]
		isOwn := previous == "const" || previous == "let" || code[at-1] == '.' && previous != "window" && previous != "globalThis"
		if !isOwn && (isChangedBy(code[end:]) || previous == "assign" || previous == "delete") {
			places, seen := changes[name]
			if !seen {
				places.Start = at
			}
			places.End = end
			changes[name] = places
		}
		previous, at = name, end
	}
}

func nameEnd(code string, at int) int {
	for ; at < len(code); at++ {
		if c := code[at]; c != '_' && c != '$' && c < 0x80 && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			break
		}
	}
	return at
}

// isChangedBy reports whether the code after a name assigns to it or to a part of it, or calls a method that alters a list.
func isChangedBy(rest string) bool {
	const longest = 256
	for rest = rest[:min(len(rest), longest)]; ; {
		switch rest = strings.TrimLeft(rest, " \t\r\n"); {
		case strings.HasPrefix(rest, "."):
			end := nameEnd(rest, 1)
			if js.IsMutator(rest[1:end]) {
				return true
			}
			rest = rest[end:]
		case strings.HasPrefix(rest, "["):
			_, rest, _ = strings.Cut(rest, "]")
		default:
			operand := strings.TrimLeft(rest, "+-*/|&?")
			return strings.HasPrefix(rest, "++") || strings.HasPrefix(rest, "--") ||
				strings.HasPrefix(operand, "=") && !strings.HasPrefix(operand, "==") && !strings.HasPrefix(operand, "=>")
		}
	}
}
