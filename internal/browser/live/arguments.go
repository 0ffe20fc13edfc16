package live

import (
	"errors"

	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/internal/support/jsonschema"
	"github.com/toolform/toolform/schema"
)

// matcher reports whether a JavaScript regular expression matches somewhere in text.
type matcher func(pattern, text string) (bool, error)

// checkArguments holds arguments against a form tool's schema, which takes no other parameters.
func checkArguments(tool, arguments schema.Object, matches matcher) ([]observed.Violation, error) {
	var failed error
	faults, err := jsonschema.Validate(jsonschema.OfForm(tool).With("additionalProperties", schema.Bool(false)), arguments, func(pattern, text string) bool {
		matched, err := matches(pattern, text)
		failed = errors.Join(failed, err)
		return matched
	})
	violations := make([]observed.Violation, len(faults))
	for i, fault := range faults {
		violations[i] = observed.Violation{Keyword: fault.Keyword, Message: fault.Message}
		if len(fault.Path) > 0 {
			violations[i].Parameter = fault.Path[0]
		}
	}
	return violations, errors.Join(err, failed)
}
