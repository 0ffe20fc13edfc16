package live

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/toolform/toolform/schema"
)

// Violation is a way in which a call's arguments break the tool's schema.
type Violation struct {
	Parameter string `json:"parameter"`
	Message   string `json:"message"`
}

// matcher reports whether a JavaScript regular expression matches somewhere in text.
type matcher func(pattern, text string) (bool, error)

// checkArguments holds arguments against a form tool's schema. It knows the few
// keywords that the browser emits; a general validator would slow the start of
// every command, and would not read patterns under JavaScript's v flag.
func checkArguments(tool, arguments schema.Object, matches matcher) ([]Violation, error) {
	violations := []Violation{}
	for _, required := range tool.Array("required") {
		if name, ok := required.(schema.String); ok && arguments.Get(string(name)) == nil {
			violations = append(violations, Violation{string(name), "is required"})
		}
	}
	for _, argument := range arguments {
		property := tool.Object("properties").Object(argument.Key)
		fault := faultOf(property, argument.Value)
		if text, ok := argument.Value.(schema.String); ok && fault == "" && property.Text("pattern") != "" {
			matched, err := matches(property.Text("pattern"), string(text))
			if err != nil {
				return nil, err
			}
			if !matched {
				fault = "does not match the pattern " + property.Text("pattern")
			}
		}
		if fault != "" {
			violations = append(violations, Violation{argument.Key, fault})
		}
	}
	return violations, nil
}

// faultOf returns what is wrong with value, patterns aside, or "".
func faultOf(property schema.Object, value schema.Value) string {
	if property == nil {
		return "is not a parameter"
	}
	if want := property.Text("type"); want != typeOf(value) {
		return fmt.Sprintf("must be of type %s, not %s", want, typeOf(value))
	}
	switch value := value.(type) {
	case schema.String:
		if choices := property.Array("enum"); choices != nil && !slices.Contains(choices, schema.Value(value)) {
			return "has no choice " + schema.Format(value)
		}
	case schema.Number:
		return numberFault(property, value)
	case schema.Array:
		seen := map[schema.Value]bool{}
		for _, item := range value {
			if fault := faultOf(property.Object("items"), item); fault != "" {
				return "has an item that " + fault
			}
			if seen[item] {
				return "repeats " + schema.Format(item)
			}
			seen[item] = true
		}
	}
	return ""
}

func numberFault(property schema.Object, number schema.Number) string {
	if least, ok := property.Get("minimum").(schema.Number); ok && number < least {
		return "must be at least " + schema.Format(least)
	}
	if most, ok := property.Get("maximum").(schema.Number); ok && number > most {
		return "must be at most " + schema.Format(most)
	}
	if step, ok := property.Get("multipleOf").(schema.Number); ok && step > 0 && !new(big.Rat).Quo(exactly(number), exactly(step)).IsInt() {
		return "must be a multiple of " + schema.Format(step)
	}
	return ""
}

// exactly reads a number as the decimal that was written, so that 0.3 is a multiple of 0.1.
func exactly(number schema.Number) *big.Rat {
	exact, _ := new(big.Rat).SetString(schema.Format(number))
	return exact
}

func typeOf(value schema.Value) string {
	switch value.(type) {
	case schema.String:
		return "string"
	case schema.Number:
		return "number"
	case schema.Bool:
		return "boolean"
	case schema.Array:
		return "array"
	case schema.Object:
		return "object"
	}
	return "null"
}
