// Package jsonschema checks schemas, and values against them, with a JSON
// Schema library. It never reads a file or the network.
package jsonschema

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dlclark/regexp2/v2"
	library "github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/toolform/toolform/internal/support/jsregexp"
	"github.com/toolform/toolform/schema"
)

// Fault is one way in which a value breaks a schema.
type Fault struct {
	// Path is the keys and indices that lead to the offending value.
	Path []string
	// Keyword is the one that is broken, such as "type" or "required".
	Keyword string
	Message string
}

// Check returns why s is no JSON Schema. Agents differ in the draft that they
// read, so it is enough to be valid under one of those in use.
func Check(s schema.Object) []Fault {
	drafts := []func() *library.Schema{draft2020, draft7}
	if strings.Contains(s.Text("$schema"), "draft-04") {
		drafts = append(drafts, draft4)
	}
	var faults []Fault
	instance := plain(s)
	for _, metaschema := range drafts {
		if faults = faultsOf(metaschema().Validate(instance)); faults == nil {
			break
		}
	}
	return faults
}

var (
	draft2020 = sync.OnceValue(func() *library.Schema { return metaschema(library.Draft2020) })
	draft7    = sync.OnceValue(func() *library.Schema { return metaschema(library.Draft7) })
	draft4    = sync.OnceValue(func() *library.Schema { return metaschema(library.Draft4) })
)

// metaschema compiles a draft's own schema, which is embedded in the library.
func metaschema(draft *library.Draft) *library.Schema {
	compiler := newCompiler(compilePattern)
	compiler.AssertFormat()
	return compiler.MustCompile(draft.String())
}

// compilePattern takes what JavaScript does under any of its flags.
func compilePattern(source string) (library.Regexp, error) {
	compiled, err := regexp2.Compile(source, regexp2.ECMAScript)
	var invalid *jsregexp.SyntaxError
	if err != nil && errors.As(jsregexp.Validate(source), &invalid) {
		return nil, invalid
	}
	return pattern{source, func(_, text string) bool {
		if compiled == nil {
			return true
		}
		matched, _ := compiled.MatchString(text)
		return matched
	}}, nil
}

// Validate returns the ways in which value breaks s. matches reports whether a
// pattern matches somewhere in a text. It is an error if s can't be compiled.
func Validate(s schema.Object, value schema.Value, matches func(pattern, text string) bool) ([]Fault, error) {
	compiled, err := compile(s, func(source string) (library.Regexp, error) { return pattern{source, matches}, nil })
	if err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	return faultsOf(compiled.Validate(plain(value))), nil
}

func compile(s schema.Object, patterns library.RegexpEngine) (*library.Schema, error) {
	const address = "urn:toolform:schema"
	compiler := newCompiler(patterns)
	if err := compiler.AddResource(address, plain(s)); err != nil {
		return nil, err
	}
	return compiler.Compile(address)
}

func newCompiler(patterns library.RegexpEngine) *library.Compiler {
	compiler := library.NewCompiler()
	compiler.UseLoader(library.SchemeURLLoader{})
	compiler.UseRegexpEngine(patterns)
	return compiler
}

type pattern struct {
	source  string
	matches func(pattern, text string) bool
}

func (p pattern) String() string { return p.source }

func (p pattern) MatchString(text string) bool { return p.matches(p.source, text) }

// plain converts a value to the types that the library reads.
func plain(value schema.Value) any {
	switch value := value.(type) {
	case schema.Object:
		object := make(map[string]any, len(value))
		for _, member := range value {
			object[member.Key] = plain(member.Value)
		}
		return object
	case schema.Array:
		array := make([]any, len(value))
		for i, item := range value {
			array[i] = plain(item)
		}
		return array
	case schema.String:
		return string(value)
	case schema.Number:
		return float64(value)
	case schema.Bool:
		return bool(value)
	}
	return nil
}

// faultsOf lists the causes of a failed validation, sorted by path.
func faultsOf(err error) []Fault {
	var failure *library.ValidationError
	if !errors.As(err, &failure) {
		return nil
	}
	faults := causes(failure, message.NewPrinter(language.English))
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Or(slices.Compare(a.Path, b.Path), strings.Compare(a.Keyword, b.Keyword))
	})
	return faults
}

// causes returns the leaves of a failure. Of the alternatives of an anyOf it
// takes the one that got deepest, which is the one that was meant.
func causes(failure *library.ValidationError, printer *message.Printer) []Fault {
	if len(failure.Causes) == 0 {
		keyword := strings.Join(failure.ErrorKind.KeywordPath(), "/")
		return []Fault{{failure.InstanceLocation, keyword, failure.ErrorKind.LocalizedString(printer)}}
	}
	_, alternatives := failure.ErrorKind.(*kind.AnyOf)
	var faults []Fault
	for _, cause := range failure.Causes {
		switch inner := causes(cause, printer); {
		case !alternatives:
			faults = append(faults, inner...)
		case faults == nil || len(inner[0].Path) > len(faults[0].Path):
			faults = inner
		}
	}
	return faults
}
