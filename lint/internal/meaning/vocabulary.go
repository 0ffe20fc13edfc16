package meaning

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/nearest"
	"github.com/toolform/toolform/lint/internal/lexicon"
)

// A Vocabulary is the built-in words plus a user's own. It is safe for concurrent use.
type Vocabulary struct{ *lexicon.Vocabulary }

// Default returns the built-in vocabulary.
func Default() *Vocabulary { return builtIn }

var builtIn = &Vocabulary{lexicon.New(nil)}

// Extensible returns the sorted names of the lists that the manual offers.
func Extensible() []string {
	return []string{
		"consent.marketing", "data.government-id", "data.health", "data.neutral", "data.password", "injection.takeover", "object.read",
		"object.reversible", "topic.health", "topic.identity", "topic.means", "verb.book", "verb.destroy", "verb.pay", "verb.read", "verb.send",
	}
}

// successors has the lists that now do the work of one that a released config may name.
var successors = map[string]string{
	"grammar.preposition": "grammar.filler", "grammar.result": "grammar.question",
	"injection.approval": "injection.confirm", "injection.ask": "injection.confirm", "injection.aware": "injection.tell",
	"injection.claim": "injection.unless", "injection.condition": "injection.unless", "injection.quoted": "injection.unless",
	"injection.earlier": "injection.instructions", "injection.from-user": "injection.user", "injection.hide": "injection.secrecy",
	"injection.needless": "injection.not", "injection.other": "injection.elsewhere", "injection.skip": "injection.without", "injection.talk": "injection.elsewhere",
	// A phrase in one of these was an injection by itself.
	"injection.knowledge": "injection.takeover injection.elsewhere", "injection.secrecy": "injection.takeover injection.secrecy",
	"injection.presumed": "injection.takeover injection.unconfirmed", "injection.unconfirmed": "injection.takeover injection.unconfirmed",
}

// New returns the built-in vocabulary with extra words, by the names of their lists.
func New(extra map[string][]string) (*Vocabulary, error) {
	if len(extra) == 0 {
		return Default(), nil
	}
	moved := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		for list := range strings.FieldsSeq(cmp.Or(successors[name], name)) {
			moved[list] = append(moved[list], extra[name]...)
		}
		if successors[name] == "" && !slices.Contains(listNames(), name) {
			return nil, nearest.Unknown("word list", name, Extensible())
		}
		if i := slices.IndexFunc(extra[name], lexicon.IsBlank); i >= 0 {
			return nil, fmt.Errorf("%q in vocabulary list %q has no letters or digits", extra[name][i], name)
		}
	}
	return &Vocabulary{lexicon.New(moved)}, nil
}

func listNames() []string {
	return slices.Concat(actionLists, dataLists, topicLists, consentLists, honeypotLists, injectionLists)
}

// Preload builds what a reading of English needs. That starts with the actions
// and the data, so this takes those last, and two cores share the work.
func (v *Vocabulary) Preload() {
	for _, lists := range []*lexicon.Family{&injectionLists, &dataLists, &actionLists} {
		v.Index(lists, lexicon.English)
	}
	BuiltInWeights()
}

// Annotate is [lexicon.Index.Annotate] with the lists of a question.
func (r *Reading) Annotate(question, text string) string {
	lists := map[string]*lexicon.Family{Consequence: &actionLists, Excess: &topicLists, Steering: &injectionLists}[question]
	return r.index(lists).Annotate(text, r.spoken)
}
