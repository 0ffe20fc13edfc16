package lint

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/decimal"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

var (
	qualifierWords  = lexicon.PlainList("number-qualifier")
	coordinateWords = lexicon.PlainList("coordinate")
	longNumberWords = lexicon.PlainList("long-number")
	digitWords      = lexicon.PlainList("digits")
	measureWords    = lexicon.PlainList("measure")
	largeSumWords   = lexicon.PlainList("large-sum")
	moneyWords      = lexicon.PlainList("money")
)

// keptDigits is how many significant digits Chromium keeps of a number that is no int32.
const keptDigits = 6

var numberPrecision = &Rule{
	Name: "number-precision", Category: Schema, Severity: Warning,
	Summary: "Chromium rounds a number that needs more than six digits",
	Fires: "Chromium rounds an agent's number to six significant digits, unless it is a whole number up to 2,147,483,647. " +
		"The rule reports a number input whose `min`, `max` and `step` call for more, or that holds a coordinate, " +
		"a phone, card or account number, or a large amount with cents.",
	Quiet: "Quantities, years, rates and everyday prices; a `max` that keeps the value within six digits; text inputs, which pass intact.",
	Faulty: example("find_stores", "Find the stores nearest to a point.", `<label>Latitude <input type="number" name="lat" step="any"></label>
  <label>Longitude <input type="number" name="lng" step="any"></label>`),
	mend: []string{`type="number"`, `inputmode="decimal"`, ` step="any"`, ""},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var found []instance
		for _, parameter := range tool.Parameters {
			if len(parameter.Controls) != 1 || parameter.Name == "" || !parameter.Knows(webmcp.PartConstraints) {
				continue
			}
			control := parameter.Controls[0]
			if control.Type != "number" && control.Type != "range" {
				continue
			}
			if why := precisionNeed(tool, control); why != "" {
				found = append(found, instance{node: control.Node, span: control.Node.AttrSpan("type"), name: parameter.Name, note: why})
			}
		}
		p.reportGroup(group{
			tool: tool.Name, instances: found, help: `use a text input with inputmode and pattern, since strings pass intact`,
			message: aboutParams(tool, "is rounded to six digits when an agent fills it", "are rounded to six digits when an agent fills them"),
		})
	}),
}

// parameterWords returns the words that say what a form's parameter holds. A
// long description speaks of other things too, so only its start counts.
func parameterWords(parameter *compile.Parameter) []string {
	const mostWords = 6
	control := parameter.Controls[0]
	words := lexicon.Words(parameter.Name)
	for _, text := range wording.Distinct(control.LabelText(), parameter.Description, control.Node.Literal("aria-label")) {
		said := lexicon.Words(opening(text))
		words = append(append(words, ","), said[:min(len(said), mostWords)]...)
	}
	return words
}

func numberAttr(element *dom.Node, attr string) (float64, bool) {
	value, valid := decimal.Parse(element.Literal(attr))
	return value.Float64(), valid
}

// precisionNeed says why a control's values need more digits than Chromium keeps, or returns "".
func precisionNeed(tool *compile.Tool, control *compile.Control) string {
	element, property := control.Node, control.Parameter.Schema
	step, hasStep := numberAttr(element, "step")
	if !hasStep || step <= 0 {
		step = 1
	}
	isAny := control.Type == "number" && keyword(element, "step") == "any"
	isWhole := !isAny && step == math.Trunc(step)
	lowest, _ := property.Number("minimum")
	highest, isBounded := property.Number("maximum")
	largest := max(math.Abs(lowest), math.Abs(highest))

	// A huge max says only that the author wanted no limit.
	const unlimited = 1e15
	if !isAny && largest > 0 && largest < unlimited && (!isWhole || largest > math.MaxInt32) {
		// A round bound survives, so the digits are those of the value next to it.
		if digits := digitsOf(largest, step, isBounded); digits > keptDigits {
			return fmt.Sprintf("values up to %s in steps of %s have %d digits", plainNumber(largest), plainNumber(step), digits)
		}
	}
	if isBounded && largest < unlimited && !isAny || control.Type == "range" {
		return ""
	}
	if !isWhole && !isAny && step <= 1e-6 && !isBounded {
		return fmt.Sprintf("in steps of %s, any value above 1 has more digits", plainNumber(step))
	}

	words := parameterWords(control.Parameter)
	autocomplete := keyword(element, "autocomplete")
	sample, _ := numberAttr(element, "value")
	hint, _ := numberAttr(element, "placeholder")
	switch {
	case coordinateWords.In(words) && (isAny || step <= 1e-4):
		return "a coordinate such as -122.419416 becomes -122.419"
	case measureWords.In(words):
	case isWhole && (namesLongNumber(words) || statesManyDigits(words) || hint > math.MaxInt32 || ascii.HasAnySuffix(autocomplete, "tel", "cc-number")):
		return "a long number such as 4155551234 becomes 4.15555e+9"
	case isWhole || !isAny && step > 0.01 || isBounded && largest <= 1e4:
	case largeSumWords.In(words), moneyWords.In(words) && (max(largest, sample, hint) >= 1e4 ||
		tool.Knows(webmcp.PartName) && largeSumWords.In(lexicon.Words(tool.Name))):
		return "an amount such as 12345.67 becomes 12345.7"
	}
	return ""
}

// namesLongNumber reports whether the words name such a number itself, and not something of it.
func namesLongNumber(words []string) bool {
	const longestEntry = 5 // in words
	for i := range words {
		for end := i + 1; end <= min(i+longestEntry, len(words)); end++ {
			isEntry := longNumberWords.Has(strings.Join(words[i:end], " ")) || end == i+1 && longNumberWords.Starts(words[i:end])
			if isEntry && (end == len(words) || words[end] == "," || lexicon.MadeOf(words[end:end+1], qualifierWords)) {
				return true
			}
		}
	}
	return false
}

// statesManyDigits reports whether words such as "12-digit" give a length that passes the largest int32.
func statesManyDigits(words []string) bool {
	for i := 1; i < len(words); i++ {
		if count, err := strconv.Atoi(words[i-1]); err == nil && count >= 10 && digitWords.Starts(words[i:i+1]) {
			return true
		}
	}
	return false
}

// digitsOf counts the significant digits of the multiples of step near largest.
func digitsOf(largest, step float64, fromBelow bool) int {
	if fromBelow && largest > step {
		largest -= step
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(step, 'e', -1, 64), "e")
	first, _ := strconv.Atoi(exponent)
	lastPlace := first - max(len(mantissa)-len("0."), 0)
	return int(math.Floor(math.Log10(largest))) - lastPlace + 1
}

func plainNumber(n float64) string {
	if n < 1e-12 {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
