package main

import (
	"math"
	"slices"

	"github.com/toolform/toolform/lint/internal/meaning"
)

// observation is the signs of one example, with the right answer.
type observation struct {
	signs meaning.Signs
	isYes bool
	// times is how often it counts.
	times float64
}

// A restraint keeps a fit from learning the accidents of its examples.
type restraint struct {
	// penalty is that on the square of each weight.
	penalty float64
	// A feature is left out unless it has the fewest examples, and the slightest weight.
	fewest    int
	slightest float64
}

// regress adds the weights of a logistic regression to a table. It takes Newton steps on one weight at a time.
func regress(weights meaning.Weights, observations []observation, by restraint) {
	const passes = 40
	var features []meaning.Feature
	holders := map[meaning.Feature][]int{}
	for i, one := range observations {
		for _, sign := range one.signs {
			if holders[sign.Feature] = append(holders[sign.Feature], i); len(holders[sign.Feature]) == by.fewest {
				features = append(features, sign.Feature)
			}
		}
	}
	slices.SortFunc(features, compareFeatures)
	fitted, odds := make([]float64, len(features)), make([]float64, len(observations))
	for range passes {
		for f, feature := range features {
			slope, curve := by.penalty*fitted[f], by.penalty
			if feature[1] == "" { // A bias is free.
				slope, curve = 0, 1e-9
			}
			for _, i := range holders[feature] {
				chance := 1 / (1 + math.Exp(-odds[i]))
				miss := chance
				if observations[i].isYes {
					miss--
				}
				slope, curve = slope+observations[i].times*miss, curve+observations[i].times*chance*(1-chance)
			}
			step := max(-1, min(1, -slope/curve))
			fitted[f] += step
			for _, i := range holders[feature] {
				odds[i] += step
			}
		}
	}
	for f, feature := range features {
		if weight := math.Round(fitted[f]*100) / 100; math.Abs(weight) >= by.slightest {
			weights[feature] = weight
		}
	}
}

func compareFeatures(a, b meaning.Feature) int { return slices.Compare(a[:], b[:]) }
