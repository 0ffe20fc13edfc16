// Command fit makes the table of weights by which tools are judged, from the labelled forms.
// Run it in the repository's root. With -score it writes nothing, and scores each set by weights that were fitted without it.
// With -blind it gives the published figure.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/toolform/toolform/lint/internal/meaning"
)

func main() {
	isScoring := flag.Bool("score", false, "score the sets, each left out in turn")
	isMeasuring := flag.Bool("blind", false, "measure the linter on the blind set")
	shown := flag.String("show", "", "with -score, print the wrong verdicts whose `names` match a regular expression")
	flag.Parse()
	log.SetFlags(0)
	pattern, err := regexp.Compile(*shown)
	if err != nil {
		log.Fatal(err)
	}
	examples, err := load(os.DirFS("fixtures/labelled"))
	switch {
	case err != nil:
		log.Fatal(err)
	case len(examples) == 0:
		log.Fatal("there is no fixtures/labelled here; run this in the repository's root")
	case *isMeasuring:
		if err := measure(os.Stdout, examples); err != nil {
			log.Fatal(err)
		}
	case *isScoring:
		score(os.Stdout, examples, func(name string) bool { return *shown != "" && pattern.MatchString(name) })
	default:
		if err := os.WriteFile("lint/internal/meaning/weights.tsv", []byte(table(fit(examples))), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}

// table writes weights as [meaning.BuiltInWeights] reads them.
func table(weights meaning.Weights) string {
	var text strings.Builder
	text.WriteString("# Made by \"go run ./lint/internal/fit\". Each line has a weight in log odds, a question and a feature.\n")
	for _, feature := range slices.SortedFunc(maps.Keys(weights), compareFeatures) {
		fmt.Fprintf(&text, "%+.2f\t%s\n", weights[feature], strings.TrimSpace(strings.Join(feature[:], "\t")))
	}
	return text.String()
}
