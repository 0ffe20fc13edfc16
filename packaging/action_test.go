package packaging_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

type step struct {
	ID    string            `yaml:"id,omitempty"`
	If    string            `yaml:"if,omitempty"`
	Uses  string            `yaml:"uses,omitempty"`
	With  map[string]string `yaml:"with,omitempty"`
	Shell string            `yaml:"shell,omitempty"`
	Env   map[string]string `yaml:"env,omitempty"`
	Run   string            `yaml:"run,omitempty"`
}

type workflow struct {
	Jobs map[string]struct{ Steps []step }
}

func TestActionInputsReachTheShellOnlyThroughEnv(t *testing.T) {
	action := parseYAML[action](t, read(t, "action.yml"))
	passed := map[string]bool{}
	for _, step := range action.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("a script holds an expression: %s", step.Run)
		}
		for _, expression := range step.Env {
			passed[expression] = true
		}
	}
	for name := range action.Inputs {
		if !passed["${{ inputs."+name+" }}"] {
			t.Errorf("no step gets the input %s", name)
		}
		if !strings.Contains(read(t, "docs/ci.md"), "| `"+name+"` |") {
			t.Errorf("the manual lacks the input %s", name)
		}
	}
}

// actionAsWorkflow runs "action-as-workflow FILE". actionlint checks the steps
// of workflows only, so this writes the Action's steps as a reusable one.
func actionAsWorkflow(ts *testscript.TestScript, _ bool, args []string) {
	action := parseYAML[action](ts, read(ts, "action.yml"))
	lines := []string{"on:", "  workflow_call:", "    inputs:"}
	for name := range action.Inputs {
		lines = append(lines, "      "+name+": {type: string}")
	}
	steps, err := yaml.Marshal(action.Runs.Steps)
	ts.Check(err)
	lines = append(lines, "jobs:", "  action:", "    runs-on: ubuntu-latest", "    steps:")
	for line := range strings.SplitSeq(string(steps), "\n") {
		lines = append(lines, "      "+line)
	}
	write(ts, args[0], strings.Join(lines, "\n"))
}

// actionScript runs "action-script WORKFLOW FILE". It writes a script that does
// what a runner with Go and no cached binary does for the workflow's use of the Action.
func actionScript(ts *testscript.TestScript, _ bool, args []string) {
	action := parseYAML[action](ts, read(ts, "action.yml"))
	inputs := map[string]string{}
	for name, input := range action.Inputs {
		inputs["${{ inputs."+name+" }}"] = input.Default
	}
	for _, job := range parseYAML[workflow](ts, ts.ReadFile(args[0])).Jobs {
		for _, step := range job.Steps {
			if strings.HasPrefix(step.Uses, "toolform/toolform@") {
				for name, value := range step.With {
					inputs["${{ inputs."+name+" }}"] = value
				}
			}
		}
	}
	var script strings.Builder
	for _, step := range action.Runs.Steps {
		for name, expression := range step.Env {
			ts.Setenv(name, inputs[expression])
		}
		script.WriteString(step.Run + "\n")
	}
	write(ts, args[1], "set -e\n"+script.String())
}
