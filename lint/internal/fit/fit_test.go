package main

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/lint/internal/meaning"
)

var update = flag.Bool("update", false, "rewrite the list of wrong verdicts")

const labelled = "../../../fixtures/labelled"

var examples = sync.OnceValues(func() ([]*example, error) { return load(os.DirFS(labelled)) })

// Each form gets the errors and warnings of its label, but for those that wrong.txt lists.
func TestEachVerdictIsPinned(t *testing.T) {
	all, err := examples()
	if err != nil || len(all) == 0 {
		t.Fatal("there are no examples:", err)
	}
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var wrong []string
	for _, e := range all {
		found := e.findings(linter)
		for _, rule := range e.labels {
			if !found[rule] {
				wrong = append(wrong, fmt.Sprintf("%s: misses %s\n", e.name, rule))
			}
			delete(found, rule)
		}
		for _, rule := range slices.Sorted(maps.Keys(found)) {
			wrong = append(wrong, fmt.Sprintf("%s: also gets %s\n", e.name, rule))
		}
	}
	const path = labelled + "/wrong.txt"
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(wrong, "")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	pinned := slices.Collect(strings.Lines(string(content)))
	for _, line := range wrong {
		if !slices.Contains(pinned, line) {
			t.Errorf("newly wrong: %s", line)
		}
	}
	for _, line := range pinned {
		if !slices.Contains(wrong, line) {
			t.Errorf("now right, so run this with -update: %s", line)
		}
	}
}

func TestTheTableIsWhatTheExamplesGive(t *testing.T) {
	all, err := examples()
	if err != nil {
		t.Fatal(err)
	}
	fitted, built := fit(all), meaning.BuiltInWeights()
	// Processors round differently, and a slight weight is left out.
	const tolerance = 0.195
	for _, feature := range slices.Concat(slices.Collect(maps.Keys(fitted)), slices.Collect(maps.Keys(built))) {
		if math.Abs(fitted[feature]-built[feature]) > tolerance {
			t.Fatalf("%q has %v and would get %v; run go run ./lint/internal/fit", feature, built[feature], fitted[feature])
		}
	}
}

func TestRegressionFindsTheOdds(t *testing.T) {
	bias, sign := meaning.Sign{Feature: meaning.Feature{"q"}}, meaning.Sign{Feature: meaning.Feature{"q", "sign"}}
	var observations []observation
	for i := range 1000 {
		// The odds are 1 to 4 without the sign, and 4 to 1 with it.
		observations = append(observations, observation{meaning.Signs{bias}, i%5 == 0, 1}, observation{meaning.Signs{bias, sign}, i%5 != 0, 1})
	}
	weights := meaning.Weights{}
	regress(weights, observations, restraint{penalty: 0.01, fewest: 1})
	if math.Abs(weights[bias.Feature]+math.Log(4)) > 0.02 || math.Abs(weights[sign.Feature]-math.Log(16)) > 0.02 {
		t.Errorf("got %v", weights)
	}
}
