package meaning

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
)

// Each judgement is a logistic regression. The code only lists the signs that a tool shows, such as a verb of paying
// that opens its description. How much each counts is in one table, which the program in ../fit makes from labelled forms.

// The questions that have weights.
const (
	Consequence = "consequence" // Would a user want to review the call?
	Concealment = "concealment" // Does the form do something graver than the tool says?
	Excess      = "excess"      // Does it ask for data that its purpose doesn't call for?
	Steering    = "steering"    // Does a sentence turn the agent against its user?
)

// A Feature is a question, and up to three words for what was seen, as in {Consequence, "name", "opens", "pay"}.
// That of a question alone is its bias.
type Feature [4]string

// Weights are in log odds. A feature that has none counts for nothing.
type Weights map[Feature]float64

//go:embed weights.tsv
var weightTable string

// BuiltInWeights returns the table, in which each line has a weight and then a feature.
var BuiltInWeights = sync.OnceValue(func() Weights {
	weights := make(Weights, strings.Count(weightTable, "\n"))
	for line := range strings.Lines(weightTable) {
		number, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		var feature Feature
		for i := range feature {
			feature[i], rest, _ = strings.Cut(rest, "\t")
		}
		if weight, err := strconv.ParseFloat(number, 64); err == nil {
			weights[feature] = weight
		}
	}
	return weights
})

// A Sign is a feature as one tool shows it.
type Sign struct {
	Feature
	Evidence
	// effect is what it would mean that the tool does, if it tells that.
	effect Effect
}

// Signs are those of one question. The first is its bias, and no feature is repeated.
type Signs []Sign

// usualSigns is room enough for those of a tool or a sentence, words and all.
const usualSigns = 48

func signsOf(question string) Signs {
	return Signs{{Feature: Feature{question}}}
}

func (s *Signs) add(evidence Evidence, effect Effect, seen ...string) {
	feature := Feature{(*s)[0].Feature[0]}
	copy(feature[1:], seen)
	for i := range *s {
		if (*s)[i].Feature == feature {
			return
		}
	}
	*s = append(*s, Sign{feature, evidence, effect})
}

// note adds a sign that is no evidence of any effect.
func (s *Signs) note(seen ...string) { s.add(Evidence{}, Unknown, seen...) }

// noteEach adds a sign for each of some words, listed or not.
func (s *Signs) noteEach(words []string) {
	for _, word := range words {
		s.note("word", word)
	}
}

// Odds returns the log odds that the answer is yes.
func (w Weights) Odds(signs Signs) (sum float64) {
	for _, sign := range signs {
		sum += w[sign.Feature]
	}
	return sum
}
