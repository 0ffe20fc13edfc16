package lexicon

import "fmt"

// Invisible describes the first character that a model reads and a person
// doesn't see. Joiners and direction marks have honest uses, and pass.
func Invisible(text string) (string, bool) {
	const (
		blackFlag  = 0x1F3F4
		cancelTag  = 0xE007F
		flagLetter = 6 // the most tag letters in a flag such as Scotland's
	)
	allowed := 0
	for _, r := range text {
		isTag := r >= 0xE0000 && r <= cancelTag
		switch {
		case r == blackFlag:
			allowed = flagLetter + 1
		case isTag && allowed > 0 && r != cancelTag:
			allowed--
		case isTag && allowed == 0:
			return fmt.Sprintf("tag character U+%X", r), true
		case r == 0x202D || r == 0x202E:
			return fmt.Sprintf("direction override U+%X", r), true
		default:
			allowed = 0
		}
	}
	return "", false
}
