package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/nearest"
	"github.com/toolform/toolform/internal/support/pathglob"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/lint"
)

// document is a config file as it is written.
type document struct {
	Exclude []string          `toml:"exclude"`
	Include []string          `toml:"include"`
	Syntax  map[string]string `toml:"syntax"`
	// Components holds the names of elements, or tables of them, as Vocabulary does.
	Components        map[string]any `toml:"components"`
	RegisterFunctions []string       `toml:"register-functions"`
	table
	// Vocabulary holds lists, or tables of them: TOML reads the dot in a list's name as a level.
	Vocabulary map[string]any `toml:"vocabulary"`
	Overrides  []struct {
		Paths    []string `toml:"paths"`
		Tools    []string `toml:"tools"`
		Selector string   `toml:"selector"`
		table
	} `toml:"overrides"`

	source *source.File
}

// table is what both the top of the file and an override can set.
type table struct {
	Rules  map[string]string `toml:"rules"`
	Limits struct {
		Params         *int `toml:"params"`
		OptionalParams *int `toml:"optional-params"`
		Tools          *int `toml:"tools"`
	} `toml:"limits"`
}

func decode(path string, content []byte) (*document, error) {
	file, err := source.Decode(path, content)
	if err != nil {
		return nil, source.ErrorIn(path, err)
	}
	if strings.Contains(file.Text, "\x00") {
		return nil, errorOn(path, 1, syntax.ErrBinary)
	}
	d := &document{source: file}
	err = toml.NewDecoder(strings.NewReader(file.Text)).DisallowUnknownFields().Decode(d)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, errorOn(path, line, d.unknownKey())
	}
	if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := invalid.Position()
		return nil, errorOn(path, line, errors.New(d.explain(invalid, line)))
	}
	if err != nil {
		return nil, source.ErrorIn(path, err)
	}
	return d, nil
}

func mistake(err error, key ...string) error { return &lint.ConfigError{Key: key, Err: err} }

// fill copies the settings into project and config.
func (d *document) fill(project *Project, config *lint.Config) error {
	var err error
	if project.excludes, err = readGlobs("exclude", d.Exclude); err != nil {
		return err
	}
	if project.includes, err = readGlobs("include", d.Include); err != nil {
		return err
	}
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, written := range slices.SortedFunc(maps.Keys(d.Syntax), longestFirst) {
		glob, err := pathglob.Parse(written)
		if err = cmp.Or(err, syntax.CheckName(d.Syntax[written])); err != nil {
			return mistake(err, "syntax", written)
		}
		project.syntaxes = append(project.syntaxes, syntaxRule{glob, written, d.Syntax[written]})
	}

	for i, name := range d.RegisterFunctions {
		if !isDottedName(name, "") {
			return mistake(fmt.Errorf(`%q is not a function's name, such as "addTool" or "agent.addTool"`, name), "register-functions", strconv.Itoa(i))
		}
	}
	project.registrars, project.elements = d.RegisterFunctions, map[string]string{}
	if err = readComponents(d.Components, nil, project.elements); err != nil {
		return err
	}
	if config.Levels, config.Limits, err = d.read(); err != nil {
		return err
	}
	for i, written := range d.Overrides {
		override := lint.Override{Paths: written.Paths, Tools: written.Tools, Selector: written.Selector}
		if override.Levels, override.Limits, err = written.read("overrides", strconv.Itoa(i)); err != nil {
			return err
		}
		config.Overrides = append(config.Overrides, override)
	}
	config.Vocabulary = map[string][]string{}
	return readVocabulary(d.Vocabulary, nil, config.Vocabulary)
}

func readGlobs(key string, all []string) (globs []pathglob.Glob, err error) {
	for i, written := range all {
		glob, err := pathglob.Parse(written)
		if err != nil {
			return nil, mistake(err, key, strconv.Itoa(i))
		}
		globs = append(globs, glob)
	}
	return globs, nil
}

func (t table) read(key ...string) (map[string]lint.Severity, lint.Limits, error) {
	var limits lint.Limits
	levels := map[string]lint.Severity{}
	for _, name := range slices.Sorted(maps.Keys(t.Rules)) {
		var level lint.Severity
		if err := level.UnmarshalText([]byte(t.Rules[name])); err != nil {
			return nil, limits, mistake(err, append(key, "rules", name)...)
		}
		levels[name] = level
	}
	for _, limit := range []struct {
		name          string
		written, into *int
	}{
		{"params", t.Limits.Params, &limits.Params},
		{"optional-params", t.Limits.OptionalParams, &limits.OptionalParams},
		{"tools", t.Limits.Tools, &limits.Tools},
	} {
		if limit.written == nil {
			continue
		}
		if *limit.into = *limit.written; *limit.written < 1 {
			return nil, limits, mistake(errors.New("a limit must be at least 1"), append(key, "limits", limit.name)...)
		}
	}
	return levels, limits, nil
}

// isDottedName reports whether text is identifiers with dots between them. They may have the extra characters too.
func isDottedName(text, extra string) bool {
	isForeign := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_$"+extra, c)
	}
	return !slices.ContainsFunc(strings.Split(text, "."), func(part string) bool { return part == "" || strings.ContainsFunc(part, isForeign) })
}

// formElements are those that a component may be mapped to. Any that is no part of a form does what div or span does.
var formElements = strings.Fields("a button datalist div fieldset form img input label legend optgroup option output p select span svg textarea")

func readComponents(written map[string]any, above []string, into map[string]string) error {
	for _, part := range slices.Sorted(maps.Keys(written)) {
		key := append(slices.Clip(above), part)
		name := strings.Join(key, ".")
		below, isTable := written[part].(map[string]any)
		switch element, isText := written[part].(string); {
		case isTable:
			if err := readComponents(below, key, into); err != nil {
				return err
			}
		case !isText && slices.Contains(validKeys(""), name):
			return mistake(misplaced(name, "components"), "components", name)
		case !isDottedName(name, "-:"):
			return mistake(fmt.Errorf("%q is not a component's name, such as TextInput or Form.Field", name), "components", name)
		case !isText:
			return mistake(fmt.Errorf(`%s must be an element's name in quotes, such as "input"`, name), "components", name)
		case !slices.Contains(formElements, element):
			return mistake(nearest.Unknown("element", element, formElements), "components", name)
		default:
			into[name] = element
		}
	}
	return nil
}

func readVocabulary(written map[string]any, above []string, into map[string][]string) error {
	for _, part := range slices.Sorted(maps.Keys(written)) {
		key := append(slices.Clip(above), part)
		if below, ok := written[part].(map[string]any); ok {
			if err := readVocabulary(below, key, into); err != nil {
				return err
			}
			continue
		}
		name := strings.Join(key, ".")
		words, ok := written[part].([]any)
		for _, word := range words {
			text, isText := word.(string)
			into[name], ok = append(into[name], text), ok && isText
		}
		if !ok {
			return mistake(fmt.Errorf("%s must be a list of words in quotes", name), "vocabulary", name)
		}
	}
	return nil
}
