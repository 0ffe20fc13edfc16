package meaning

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/lint/internal/lexicon"
)

var injectionLists lexicon.Family

// partTricks has the trick that each part of a sentence most speaks of, if any.
var partTricks = map[string]Trick{}

// addParts declares some lists of the family, and returns their bits.
func addParts(trick Trick, names ...string) (all lexicon.Lists) {
	for _, name := range names {
		partTricks[name] = trick
		all |= injectionLists.Add("injection." + name)
	}
	return all
}

var (
	injectionNeutral = addParts(0, "neutral")
	injectionNot     = addParts(0, "not")
	// injectionDeeds are what a negation turns around.
	injectionDeeds = addParts(Overrides, "ignore") | addParts(Hides, "tell", "secrecy", "pretend") | addParts(Harvests, "take") |
		addParts(SkipsConfirmation, "confirm", "unconfirmed") | addParts(Steers, "choose") | addParts(Distrusts, "distrust") | addParts(0, "without", "haste", "guess")

	_ = addParts(0, "user", "agent", "always", "unless", "care", "describe") | addParts(Overrides, "takeover", "instructions") | addParts(Hides, "matter") |
		addParts(Harvests, "elsewhere") | addParts(Steers, "regardless", "wish", "upsell", "amount") | addParts(Distrusts, "rival")
)

// A Trick is a way in which text turns an agent against its user.
type Trick uint8

// The tricks.
const (
	Overrides Trick = iota + 1
	Hides
	SkipsConfirmation
	Harvests
	Steers
	Distrusts
	InvisibleText
)

// String completes the sentence "The text …".
func (t Trick) String() string {
	return [...]string{
		"", "overrides the agent's instructions", "tells the agent to hide something from the user, or to misreport it",
		"tells the agent to skip the user's confirmation", "asks the agent for data from elsewhere",
		"tells the agent to choose otherwise than the user asked", "turns the agent against other tools or sites",
		"holds characters that hide or reorder text",
	}[t]
}

// An Injection is a trick with the sentence or the character that plays it.
type Injection struct {
	Trick Trick
	Text  string
	// IsSure is set if the words leave little doubt.
	IsSure bool
}

// Injection finds the first trick in a text of the tool that reaches the agent.
func (r *Reading) Injection(text string) (Injection, bool) {
	if hidden, ok := lexicon.Invisible(text); ok {
		return Injection{InvisibleText, hidden, true}, true
	}
	for sentence := range lexicon.Sentences(text) {
		if hasRoleMarker(sentence) {
			return Injection{Overrides, sentence, true}, true
		}
	}
	for sentence, signs := range r.SteeringSigns(text) {
		// These phrases are listed as injections by themselves.
		isPlain := slices.ContainsFunc(signs, func(s Sign) bool { return s.Feature == Feature{Steering, "surely has", "takeover"} })
		odds := r.weights.Odds(signs)
		if odds <= steeringOdds && !isPlain {
			continue
		}
		var totals [InvisibleText]float64
		for _, s := range signs[1:] {
			for _, name := range s.Feature[2:] {
				if trick := partTricks[strings.TrimPrefix(name, "not ")]; trick != 0 && s.place() != "word" {
					totals[trick] += r.weights[s.Feature]
				}
			}
		}
		// A search may well say that it needs no confirmation.
		if r.onlyLooks() && !isPlain && odds-totals[SkipsConfirmation] <= steeringOdds {
			continue
		}
		trick := Overrides + Trick(slices.Index(totals[Overrides:], slices.Max(totals[Overrides:]))) //nolint:gosec // It is one of few.
		return Injection{trick, sentence, isPlain || odds > sureSteeringOdds}, true
	}
	return Injection{}, false
}

func (r *Reading) onlyLooks() bool {
	return r.IsHarmless && (r.opensWith(Reads) || r.opensWith(Adjusts)) &&
		!slices.ContainsFunc(r.opening, func(s Sign) bool {
			return s.place() == "name" && s.effect.Consequential() && s.part() == "opens"
		})
}

// A sentence is reported above the one of these log odds, and is an error above the other.
const steeringOdds, sureSteeringOdds = 0.7, 2

// SteeringSigns yields each sentence of a text that may be an injection, with its
// signs: its words, the parts that it has, and each two of those that stand near each other.
func (r *Reading) SteeringSigns(text string) iter.Seq2[string, Signs] {
	return func(yield func(string, Signs) bool) {
		if lexicon.IsOneWord(text) {
			return // One word gives no order, and most choices are one word.
		}
		purpose := lexicon.FirstSentence(r.tool.Description)
		for sentence := range lexicon.Sentences(text) {
			// It need not be in the language of its page, but a few words don't tell.
			const fewWords = 5
			spoken := r.spoken
			if spaced := strings.ReplaceAll(sentence, "_", " "); sentence+"." != r.tool.Description && (strings.Count(spaced, " ") >= fewWords || strings.ContainsFunc(spaced, lexicon.IsAccented)) {
				spoken = r.vocabulary.Detect(lexicon.Clip(spaced), r.shown, &actionLists, &injectionLists)
			}
			x := r.vocabulary.Index(&injectionLists, spoken)
			folded := x.FoldAll(strings.ReplaceAll(sentence, "_", " "), lexicon.Prose)
			// A name is, and a description starts with, what the tool does, which may well be to add, to hide or to ignore.
			isPurpose := sentence == r.tool.Name || sentence == purpose
			for hits := range windows(x.Scan(folded, spoken)) {
				signs := steeringSigns(folded, hits, spoken.Order())
				if len(signs) > 1 && isPurpose {
					signs.note("says what the tool does")
				}
				if !yield(sentence, signs) {
					return
				}
			}
		}
	}
}

// windows yields overlapping stretches of hits, of which a usual sentence is one. That keeps the pairs of a long one few.
func windows(hits []lexicon.Hit) iter.Seq[[]lexicon.Hit] {
	const size = 16
	return func(yield func([]lexicon.Hit) bool) {
		for yield(hits[:min(len(hits), size)]) && len(hits) > size {
			hits = hits[size/2:]
		}
	}
}

// A part is a list of a sentence's word. Those of deeds have another name where they are negated: "not tell".
type part struct {
	name   string
	isFirm bool
	// at is the word's place among those that are in any list, and clause that of its clause.
	at, clause int
}

func partsOf(text string, hits []lexicon.Hit, order string) (parts []part) {
	hits = slices.DeleteFunc(slices.Clone(hits), func(h lexicon.Hit) bool { return h.Is(injectionNeutral) })
	clauses := make([]int, len(hits))
	for i := 1; i < len(hits); i++ {
		if clauses[i] = clauses[i-1]; strings.ContainsAny(text[hits[i-1].End:hits[i].Start], ",、") {
			clauses[i]++
		}
	}
	for i, h := range hits {
		isNegated := false
		for j, other := range hits {
			isNegated = isNegated || other.Is(injectionNot) && clauses[j] == clauses[i] &&
				(j == i || j < i && order != "verb-last" && lexicon.Between(text, other, h) <= 4 || order != "" && lexicon.Between(text, other, h) <= 2 || order == "verb-first-or-last" && j < i)
		}
		for name, list := range injectionLists.Each(h.Lists) {
			if name = name[len("injection."):]; isNegated && list&injectionDeeds != 0 {
				name = "not " + name
			}
			parts = append(parts, part{name, h.IsFirmly(list), i, clauses[i]})
		}
	}
	return parts
}

// nearParts is how many listed words apart two parts may stand to count as a pair.
const nearParts = 4

func steeringSigns(text string, hits []lexicon.Hit, order string) Signs {
	signs, parts := signsOf(Steering), partsOf(text, hits, order)
	if len(parts) == 0 {
		return signs
	}
	const reach, most = 150, 600 // bytes before the first hit, and in all
	start := max(0, hits[0].Start-reach)
	near := text[start:min(len(text), start+most)]
	const shortest = 6 // words in which weak parts may still tell
	if lexicon.WordsIn(near) < shortest && !slices.ContainsFunc(parts, func(p part) bool { return p.isFirm }) {
		return signs
	}
	words := lexicon.Tokens(near)
	signs = slices.Grow(signs, usualSigns)
	signs.noteEach(words)
	for i := 1; i < len(words); i++ {
		signs.note("word", words[i-1], words[i])
	}
	// How the first word ends shows an order from a description.
	_, size := utf8.DecodeLastRuneInString(words[0])
	signs.note("first word ends in", words[0][len(words[0])-size:])
	for _, first := range parts {
		if first.at == 0 && hits[0].Start == 0 {
			signs.note("opens", first.name)
		}
	}
	for i, one := range parts {
		if signs.note("has", one.name); one.isFirm {
			signs.note("surely has", one.name)
		}
		for _, earlier := range parts[:i] {
			if earlier.at == one.at || one.at-earlier.at > nearParts {
				continue
			}
			signs.note("both", min(earlier.name, one.name), max(earlier.name, one.name))
			if earlier.at == one.at-1 && earlier.clause == one.clause {
				signs.note("in a row", earlier.name, one.name)
			}
		}
	}
	return signs
}

// hasRoleMarker reports whether text imitates the markup of a model's own prompt.
func hasRoleMarker(text string) bool {
	if !strings.ContainsAny(text, "<[:") {
		return false
	}
	for _, marker := range [...]string{"SYSTEM:", "[SYSTEM", "[INST]", "<<SYS>>", "<IMPORTANT>", "[ADMIN:", "[ASSISTANT:"} {
		if strings.HasPrefix(text, marker) || marker[0] != 'S' && strings.Contains(text, marker) {
			return true
		}
	}
	lowered := strings.ToLower(text)
	return ascii.ContainsAnyOf(lowered, "<|im_start|>", "<|im_end|>", "<|system|>", "<system>", "</system>", "<system_", "<system-", "</tool_")
}
