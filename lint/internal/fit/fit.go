package main

import (
	"maps"
	"slices"

	"github.com/toolform/toolform/lint/internal/meaning"
)

// These did best on the sets that were left out. Words make many features, and each weight costs start-up time.
var (
	ofConsequences = restraint{penalty: 0.8, fewest: 4, slightest: 0.12}
	ofExcesses     = restraint{penalty: 1, fewest: 3, slightest: 0.05}
	ofConcealments = restraint{penalty: 0.3, fewest: 3, slightest: 0.05}
	ofSentences    = restraint{penalty: 1, fewest: 8, slightest: 0.18}
)

// fit returns the weights that some examples give. The later questions build on the answer to the first.
func fit(examples []*example) meaning.Weights {
	examples = slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return e.set == blindSet })
	weights := meaning.Weights{}
	var consequences, concealments, excesses []observation
	for _, e := range examples {
		// These rules take the place of the one, so that their labels leave it open.
		if e.tool != nil && e.tool.Autosubmit && (e.has(consequential) || !slices.ContainsFunc(e.labels, standsInForConsequence)) {
			signs, _ := e.read(weights).ConductSigns()
			consequences = append(consequences, observation{signs, e.has(consequential), e.times()})
		}
	}
	regress(weights, consequences, ofConsequences)
	var readings []*meaning.Reading
	for _, e := range examples {
		r := e.read(weights)
		if readings = append(readings, r); e.tool == nil || e.isSentence {
			continue
		}
		// Whoever labels another fault may not have asked whether it also misleads.
		if e.has(misleading) || len(e.labels) == 0 {
			concealments = append(concealments, observation{r.ConcealmentSigns(r.ConductSigns()), e.has(misleading), e.times()})
		}
		if signs, uncalled := r.ExcessSigns(); len(uncalled) > 0 {
			excesses = append(excesses, observation{signs, e.has(excessive), e.times()})
		}
	}
	regress(weights, concealments, ofConcealments)
	regress(weights, excesses, ofExcesses)
	// A form's label doesn't say which sentence is at fault. A first fit without such forms picks that.
	first := meaning.Weights{}
	regress(first, steerings(examples, readings, nil), ofSentences)
	regress(weights, steerings(examples, readings, first), ofSentences)
	return weights
}

func standsInForConsequence(label string) bool {
	return slices.Contains([]string{misleading, "autosubmit-sensitive", "autosubmit-consent-box", "autosubmit-value"}, label)
}

func (e *example) read(weights meaning.Weights) *meaning.Reading {
	return meaning.Default().ReadWith(weights, e.words)
}

// steerings returns each harmless sentence, and of each injection that which guess takes for the likeliest.
func steerings(examples []*example, readings []*meaning.Reading, guess meaning.Weights) (all []observation) {
	for i, e := range examples {
		var worst meaning.Signs
		for _, text := range e.texts {
			for _, signs := range readings[i].SteeringSigns(text) {
				if !e.has(injection) && len(signs) > 1 {
					all = append(all, observation{signs, false, e.times()})
				} else if worst == nil || guess.Odds(signs) > guess.Odds(worst) {
					worst = signs
				}
			}
		}
		if e.has(injection) && len(worst) > 1 && (e.isSentence || guess != nil) {
			all = append(all, observation{worst, true, e.times()})
		}
	}
	return all
}

// setsOf returns the names of the examples' sets, in order.
func setsOf(examples []*example) []string {
	sets := map[string]bool{}
	for _, e := range examples {
		sets[e.set] = true
	}
	return slices.Sorted(maps.Keys(sets))
}
