package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/internal/support/jsonschema"
	"github.com/toolform/toolform/schema"
)

// Call makes a dry run of a call to target's tool. No other page may be loading.
func (r *Reader) Call(ctx context.Context, target Target, name string, arguments schema.Object) (observed.Call, error) {
	return inTab(ctx, r, target, func(ctx context.Context, tab *browser.Tab) (observed.Call, error) {
		ctx, stopIntercepting := context.WithCancel(ctx)
		defer stopIntercepting()
		run, err := tab.NewDryRun(ctx)
		if err != nil {
			return observed.Call{}, err
		}
		frames, err := r.load(ctx, tab, target)
		if err != nil {
			return observed.Call{}, err
		}
		tool, err := findTool(frames, name)
		if err != nil {
			return observed.Call{}, err
		}
		violations, err := checkArguments(tool.InputSchema, arguments, func(pattern, text string) (bool, error) {
			return tab.Matches(ctx, pattern, text)
		})
		if err != nil {
			return observed.Call{}, err
		}
		outcome, err := run.Call(ctx, tool, json.RawMessage(schema.Format(arguments)))
		call := outcome.Call
		call.Browser, call.File, call.Tool = r.Browser.Version, target.Name, name
		call.Accepted, call.UserConfirms = call.Refusal == "", !tool.Autosubmit && !outcome.Unconfirmed
		call.Violations, call.Changes = violations, changesOf(tool.InputSchema, arguments, outcome.Controls)
		return call, err
	})
}

// findTool prefers the page's own tool to a frame's of the same name.
func findTool(frames []browser.Frame, name string) (browser.Tool, error) {
	var names []string
	for _, frame := range frames {
		for _, tool := range frame.Tools {
			switch {
			case tool.Name != name:
				names = append(names, tool.Name)
			case tool.Script != nil:
				return tool, browser.ErrScriptTool
			default:
				return tool, nil
			}
		}
	}
	switch {
	case len(names) > 0:
		return browser.Tool{}, fmt.Errorf("no tool is named %q; the page has %s", name, strings.Join(names, ", "))
	case frames[0].Unreachable:
		return browser.Tool{}, errors.New(wentOn(frames[0]))
	case frames[0].Off != "":
		return browser.Tool{}, fmt.Errorf("WebMCP is switched off in the page: %s", frames[0].Off)
	}
	return browser.Tool{}, fmt.Errorf("no tool is named %q; the page has none (if a script adds it late, use --wait-for)", name)
}

// changesOf compares each argument with what the filled controls of its name would submit.
func changesOf(tool, arguments schema.Object, controls []browser.Control) []observed.Change {
	held := map[string][]string{}
	for _, control := range controls {
		// The trimming that gives a key removes only white space.
		key := strings.TrimSpace(control.Name)
		held[key] = append(held[key], control.Values...)
	}
	changes := []observed.Change{}
	for _, argument := range arguments {
		values, filled := held[strings.TrimSpace(argument.Key)]
		if filled && !holds(tool.Object("properties").Object(argument.Key), argument.Value, values) {
			changes = append(changes, observed.Change{Parameter: argument.Key, Given: argument.Value, Submitted: valueOf(values)})
		}
	}
	return changes
}

func holds(property schema.Object, given schema.Value, values []string) bool {
	if property.Text("type") == "boolean" {
		ticked, ok := given.(schema.Bool)
		return !ok || bool(ticked) == (len(values) > 0)
	}
	items, ok := given.(schema.Array)
	if !ok {
		items = schema.Array{given}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = compile.ValueText(item)
	}
	return slices.Equal(slices.Sorted(slices.Values(texts)), slices.Sorted(slices.Values(values)))
}

func valueOf(values []string) schema.Value {
	if len(values) == 1 {
		return schema.String(values[0])
	}
	list := schema.Array{}
	for _, value := range values {
		list = append(list, schema.String(value))
	}
	return list
}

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
