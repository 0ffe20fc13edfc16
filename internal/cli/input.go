package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

// input is the flags that say which pages a command reads, and how.
type input struct {
	syntax                   *choice
	stdinName                string
	allowEmpty, forceExclude bool
	requireComplete          bool
	live                     *liveInput
	// out is told of each file that is read.
	out *destination

	config *project.Options
	// project is set by loadProject.
	project *project.Project
	// excluded and others are as in [project.Input].
	excluded func(path string) bool
	others   func() ([]string, error)
}

func addInputFlags(cmd *cobra.Command, out *destination) *input {
	flags := cmd.Flags()
	in := &input{
		syntax: addChoice(cmd, flags, "syntax", "", "read named files, standard input and the .html files of folders as this syntax", compiler.Syntaxes()),
		live:   addBrowserFlags(cmd),
		config: &project.Options{},
		out:    out,
	}
	flags.BoolVar(&in.live.browser, "browser", false, "read each page in the browser, with its scripts running")
	flags.StringVar(&in.config.File, "config", "", "read this config `file`, not the nearest "+project.FileName)
	flags.BoolVar(&in.config.NoFile, "no-config", false, "read no config file")
	cmd.MarkFlagsMutuallyExclusive("config", "no-config")
	cobra.CheckErr(cmd.MarkFlagFilename("config", "toml"))
	flags.StringVar(&in.stdinName, "stdin-filename", "stdin.html", "the `name` of the file that - reads from standard input")
	flags.BoolVar(&in.allowEmpty, "allow-empty", false, "succeed when there is no file to check")
	flags.BoolVar(&in.requireComplete, "require-complete", false, "exit with 1 if a tool is only partly seen, or couldn't be read")
	flags.BoolVar(&in.forceExclude, "force-exclude", false, "apply excludes to named paths too")
	return in
}

// loadProject reads the config file, once.
func (in *input) loadProject() error {
	if in.project == nil {
		in.config.Syntax = in.syntax.value
		var err error
		if in.project, err = project.Load(".", *in.config); err != nil {
			return err
		}
		in.out.noteRead(in.project.File)
	}
	return in.out.refusal()
}

// coverage says how much of the input was read.
type coverage struct {
	files    int
	failures []report.Failure
	// fallsShort is set if --require-complete was given, and some tool wasn't seen in full.
	fallsShort bool
}

// require notes whether every tool was seen in full, and says so if that fails the run.
func (in *input) require(cmd *cobra.Command, read *coverage, isComplete bool) {
	if read.fallsShort = in.requireComplete && !isComplete; read.fallsShort {
		complain(cmd.ErrOrStderr(), "some tools weren't seen in full, and --require-complete was given")
	}
}

// verdict is the command's error, given whether it found what it looks for.
func (c coverage) verdict(found bool) error {
	switch {
	case len(c.failures) > 0:
		return errReported
	case found, c.fallsShort:
		return errFound
	}
	return nil
}

// check takes the pages that paths name through a task, and prints each failure.
func (in *input) check(cmd *cobra.Command, paths []string, task project.Task, visit func(project.Page)) (project.Result, coverage, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if err := in.loadProject(); err != nil {
		return project.Result{}, coverage{}, err
	}
	if err := in.live.checkFlags(cmd, paths); err != nil {
		return project.Result{}, coverage{}, err
	}
	var pages project.Input
	var failures []*webmcp.Error
	if !in.live.browser {
		pages, failures = in.local(cmd, paths)
	}
	pages.Others = in.others
	pages.Load = func(check func(*compile.Page)) ([]*webmcp.Error, error) {
		return in.load(cmd, paths, task, check)
	}
	result, err := in.project.Check(cmd.Context(), pages, task, visit)
	result.Failures = append(in.withoutOutput(result.Failures), failures...)
	if err = cmp.Or(err, in.out.refusal()); err != nil {
		return result, coverage{}, err
	}
	read := coverage{files: result.Files}
	for _, err := range result.Failures {
		failure := report.FailureOf(err)
		read.failures = append(read.failures, failure)
		complain(cmd.ErrOrStderr(), report.Printable(failure.File+": "+failure.Message))
	}
	if result.IsEmpty() && !in.allowEmpty {
		err = fmt.Errorf("no file to check in %s; pass --allow-empty if that is expected", strings.Join(paths, ", "))
	}
	return result, read, err
}

// local returns the files and folders among paths, and standard input or else its failure.
func (in *input) local(cmd *cobra.Command, paths []string) (project.Input, []*webmcp.Error) {
	pages := project.Input{
		Paths:        slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "-" || source.IsURL(path) }),
		ForceExclude: in.forceExclude, Excluded: in.excluded, Skips: in.out.noteReadContent,
	}
	if slices.Contains(paths, "-") {
		in.out.noteRead(in.stdinName)
		in.out.noteReadStream(cmd.InOrStdin())
		content, err := new(walk.Reader).ReadAll(cmd.InOrStdin())
		if err != nil {
			return pages, []*webmcp.Error{walk.Failure(in.stdinName, err)}
		}
		pages.Buffers = []project.File{{Path: in.stdinName, Content: content}}
	}
	return pages, nil
}

// withoutOutput drops the failure of the output file, which is no input.
func (in *input) withoutOutput(failures []*webmcp.Error) []*webmcp.Error {
	return slices.DeleteFunc(failures, func(failure *webmcp.Error) bool { return in.out.noteRead(failure.File) })
}
