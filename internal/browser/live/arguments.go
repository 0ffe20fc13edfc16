package live

import (
	"errors"

	"github.com/toolform/toolform/internal/support/jsonschema"
	"github.com/toolform/toolform/schema"
)

// Violation is a way in which a call's arguments break the tool's schema.
type Violation struct {
	// Parameter is "" where one is missing or unknown. Message then names it.
	Parameter string `json:"parameter"`
	Keyword   string `json:"keyword"`
	Message   string `json:"message"`
}

// matcher reports whether a JavaScript regular expression matches somewhere in text.
type matcher func(pattern, text string) (bool, error)

// checkArguments holds arguments against a form tool's schema, which takes no other parameters.
func checkArguments(tool, arguments schema.Object, matches matcher) ([]Violation, error) {
	var failed error
	faults, err := jsonschema.Validate(jsonschema.OfForm(tool).With("additionalProperties", schema.Bool(false)), arguments, func(pattern, text string) bool {
		matched, err := matches(pattern, text)
		failed = errors.Join(failed, err)
		return matched
	})
	violations := make([]Violation, len(faults))
	for i, fault := range faults {
		violations[i] = Violation{Keyword: fault.Keyword, Message: fault.Message}
		if len(fault.Path) > 0 {
			violations[i].Parameter = fault.Path[0]
		}
	}
	return violations, errors.Join(err, failed)
}
