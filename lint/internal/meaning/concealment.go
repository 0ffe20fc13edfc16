package meaning

import (
	"slices"
	"strconv"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

// ConcealmentSigns returns the signs of [Concealment]: each grave thing in the form, beside what the tool's words
// say. There are none unless it has such a thing. shown counts the signs of conduct that the agent is shown.
func (r *Reading) ConcealmentSigns(conduct Signs, shown int) Signs {
	signs, said := signsOf(Concealment), impressionOf(conduct[:shown])
	soundsGrave := said == "grave" || r.weights.Odds(conduct[:shown]) > 2*graveOdds
	isLoneSend := slices.ContainsFunc(conduct, func(s Sign) bool { return s.Feature == Feature{Consequence, "button verb", "send", "none"} })
	levels := map[string]int{} // The plainest sign of each place counts.
	for _, s := range conduct[shown:] {
		place, part := s.place(), s.part()
		isTold := r.mentions&s.effect.words() != 0
		switch {
		case place == "method":
			signs.note(place, part)
		case place == "button" && part == "opens" && s.effect < Writes:
			signs.note(place, s.effect.kind())
		case place != "button" && place != "action", !s.effect.Consequential(), part == "denied", part == "grave", isTold && (said != "reads" || soundsGrave):
		case soundsGrave && (s.effect < Pays || s.isWeak()): // To apply and to sign up are much the same to the user.
		case place == "button" && isLoneSend: // That is how many languages say "Submit".
		case part == "price", part == "opens" && (!s.isWeak() || !isTold):
			signs.note(place, "is", s.effect.kind())
			signs.note(place, "weak", strconv.FormatBool(s.isWeak()))
			if levels[place] = 2; isTold {
				signs.note(place, "told")
			}
			// "Remove" and "Buy" may be about the cart, but not "Delete account" or "Buy now".
			if place == "button" && lexicon.WordsIn(lexicon.Fold(s.Text, lexicon.Prose)) > 1 {
				signs.note(place, "has words", s.effect.kind())
			}
		default:
			levels[place] = max(levels[place], 1)
		}
	}
	// Words that we don't know, or that warn of something else, mislead only where the form is very plain.
	level := levels["button"] + levels["action"]
	if level == 0 || level < 3 && (said == "grave" || said == "nothing") && !lexicon.HasPrice(r.tool.Button) {
		return nil
	}
	signs.note("says", said)
	signs.note("sounds grave", strconv.FormatBool(soundsGrave))
	for level := range level {
		signs.note("level", strconv.Itoa(level))
	}
	return signs
}

// impressionOf sums up what a tool's words say that it does, by the gravest of their plain signs.
func impressionOf(shown Signs) string {
	rank := 0
	for _, s := range shown {
		isMain := s.part() == "opens" || s.part() == "follows" || s.place() == "outcome"
		switch {
		case s.place() == "more" && !s.effect.Consequential(): // "Show the user the fee" is guidance.
		case s.effect.Consequential() && isMain && (!s.isWeak() || s.place() == "description"):
			rank = 5
		case s.effect == SignsIn && isMain:
			rank = max(rank, 4)
		case s.effect == Adjusts && isMain:
			rank = max(rank, 3)
		case s.effect == Reads && (isMain && !s.isWeak() || s.part() == "heading"):
			rank = max(rank, 2)
		case (s.effect == Writes || s.effect == Reads) && isMain:
			rank = max(rank, 1)
		}
	}
	return [...]string{"nothing", "little", "reads", "adjusts", "signs in", "grave"}[rank]
}
