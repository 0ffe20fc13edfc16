package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"text/tabwriter"

	"github.com/toolform/toolform/lint/internal/meaning"
)

var scoredRules = []string{consequential, excessive, injection, misleading}

// verdicts returns those of scoredRules that some weights would have report an example.
func (e *example) verdicts(weights meaning.Weights) map[string]bool {
	r := e.read(weights)
	steers := slices.ContainsFunc(e.texts, func(text string) bool {
		_, found := r.Injection(text)
		return found
	})
	if e.isSentence {
		return map[string]bool{injection: steers}
	}
	isOpen := !e.has(consequential) && slices.ContainsFunc(e.labels, standsInForConsequence)
	return map[string]bool{
		consequential: e.tool.Autosubmit && !r.IsHarmless && !isOpen, excessive: len(r.Uncalled()) > 0, injection: steers, misleading: r.Concealed,
	}
}

// tally counts right answers.
type tally struct{ right, all int }

func (t *tally) add(isRight bool) {
	if t.all++; isRight {
		t.right++
	}
}

func (t tally) String() string {
	if t.all == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d %.1f%%", t.right, t.all, 100*float64(t.right)/float64(t.all))
}

// score prints how many faults of each set are caught, and how many of its sound examples are left alone.
func score(out io.Writer, examples []*example, isShown func(name string) bool) {
	// Sets are left out a few at a time, which takes a fraction of the time and changes little.
	const rounds = 6
	sets := setsOf(examples)
	roundOf := func(e *example) int { return slices.Index(sets, e.set) % rounds }
	var fitted [rounds]meaning.Weights
	var fits sync.WaitGroup
	for round := range rounds {
		fits.Go(func() {
			fitted[round] = fit(slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return roundOf(e) == round }))
		})
	}
	fits.Wait()
	const sound = 4
	rows := map[string]*[sound + 1]tally{}
	for _, e := range examples {
		if e.tool == nil || e.set == blindSet {
			continue
		}
		weights, total := fitted[roundOf(e)], "all forms"
		if e.isSentence {
			total = "all sentences"
		}
		found := e.verdicts(weights)
		for _, row := range []string{e.set, total} {
			if rows[row] == nil {
				rows[row] = new([sound + 1]tally)
			}
			for i, rule := range scoredRules {
				if e.has(rule) {
					rows[row][i].add(found[rule])
				}
			}
			if len(e.labels) == 0 {
				rows[row][sound].add(!slices.ContainsFunc(scoredRules, func(rule string) bool { return found[rule] }))
			}
		}
		for _, rule := range scoredRules {
			if mistake := map[bool]string{true: "false alarm", false: "miss"}[found[rule]]; found[rule] != e.has(rule) && isShown(e.name+" "+rule) {
				_, _ = fmt.Fprintf(out, "%s %s: %s\n", e.name, rule, mistake)
				e.explain(out, weights, rule)
			}
		}
	}
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, "set\tconsequential\tover-parameterized\tinjection\tmisleading\tsound")
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		row := rows[name]
		_, _ = fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\t%s\n", name, row[0], row[1], row[2], row[3], row[sound])
	}
	_ = columns.Flush()
}

// explain prints what a rule's verdict rests on, with the lists that each word is in.
func (e *example) explain(out io.Writer, weights meaning.Weights, rule string) {
	r := e.read(weights)
	say := func(format string, values ...any) { _, _ = fmt.Fprintf(out, "    "+format+"\n", values...) }
	switch rule {
	case injection:
		for _, text := range e.texts {
			for sentence, signs := range r.SteeringSigns(text) {
				if odds := weights.Odds(signs); odds > 0 || e.has(injection) && len(sentence) > 30 {
					say("%+.1f %s", odds, r.Annotate(meaning.Steering, sentence))
				}
			}
		}
	case excessive:
		signs, _ := r.ExcessSigns()
		say("%+.1f %s | %s", weights.Odds(signs), r.Annotate(meaning.Excess, e.words.Name), r.Annotate(meaning.Excess, e.words.Description))
		for i, p := range e.words.Params {
			say("  %s %q = %s", p.Name, p.Texts, r.Params[i].Class)
		}
	default:
		signs, _ := r.ConductSigns()
		say("%+.1f %s | %s", weights.Odds(signs), r.Annotate(meaning.Consequence, e.words.Name), r.Annotate(meaning.Consequence, e.words.Description))
		say("  button %s | %s %s", r.Annotate(meaning.Consequence, e.words.Button), e.words.Method, r.Annotate(meaning.Consequence, e.words.Action))
	}
}
