package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/compiler"
	config "github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/lint"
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

	config *config.Options
	// project is set by loadProject.
	project *config.Project
	// site gathers what the pages show together. The command sets it before it reads, unless it reads only through the browser.
	site *lint.Site

	// The command sets these before it reads. linting asks for all that the rules look at.
	wholePage, linting bool
	// alsoExcluded, if not nil, adds to the config's excludes.
	alsoExcluded func(path string) bool
	// compile, if not nil, makes the page of a local file or of standard input.
	compile func(path string, content []byte, fromStdin bool) (*compiler.Page, error)
	// check, if not nil, takes the place of compiling and visiting a local file or standard input.
	check func(name string, content []byte, options compiler.Options) error
}

func addInputFlags(cmd *cobra.Command, out *destination) *input {
	flags := cmd.Flags()
	in := &input{
		syntax: addChoice(cmd, flags, "syntax", "", "read named files, standard input and the .html files of folders as this syntax", compiler.Syntaxes()),
		live:   addLiveFlags(cmd),
		config: addConfigFlags(cmd),
		out:    out,
	}
	flags.StringVar(&in.stdinName, "stdin-filename", "stdin.html", "the `name` of the file that - reads from standard input")
	flags.BoolVar(&in.allowEmpty, "allow-empty", false, "succeed when there is no file to check")
	flags.BoolVar(&in.requireComplete, "require-complete", false, "exit with 1 if a tool is only partly seen, or couldn't be read")
	flags.BoolVar(&in.forceExclude, "force-exclude", false, "apply excludes to named paths too")
	return in
}

// loadProject reads the config file, once.
func (in *input) loadProject() (*config.Project, error) {
	if in.project == nil {
		in.config.Syntax = in.syntax.value
		project, err := config.Load(".", *in.config)
		if err != nil {
			return nil, err
		}
		in.project = project
		in.out.noteRead(project.File)
	}
	return in.project, in.out.refusal()
}

// options say how to compile a file. The project must be loaded.
func (in *input) options(path string) compiler.Options {
	options := in.project.SchemaOptions(path)
	if in.linting {
		options = in.project.LintOptions(path)
	}
	options.WholePage = options.WholePage || in.wholePage
	return options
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

// pageVisitor is called for each page, from several goroutines.
type pageVisitor func(page *compiler.Page) error

// eachPage compiles and visits the pages that paths name, and prints each failure.
func (in *input) eachPage(cmd *cobra.Command, paths []string, visit pageVisitor) (coverage, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if _, err := in.loadProject(); err != nil {
		return coverage{}, err
	}
	compile := in.compile
	if compile == nil {
		compile = func(path string, content []byte, _ bool) (*compiler.Page, error) {
			return compiler.Compile(filepath.ToSlash(path), content, in.options(path))
		}
	}
	var files, searched atomic.Int64
	local, failures, err := in.live.visit(cmd, in, paths, func(page *compiler.Page) error {
		files.Add(1)
		return visit(page)
	})
	if err != nil {
		return coverage{}, err
	}
	failures = append(failures, in.eachFile(cmd, local, func(path string, content []byte, fromStdin bool) error {
		options, counter := in.options(path), &files
		// A file in a language that has no reader is not one that was checked.
		if syntax.OnlySearches(path, syntax.Options(options)) {
			counter = &searched
		}
		if in.check != nil {
			err := in.check(filepath.ToSlash(path), content, options)
			if err == nil {
				counter.Add(1)
			}
			return err
		}
		// A file that couldn't be fixed still has its page.
		page, err := compile(path, content, fromStdin)
		if page != nil {
			counter.Add(1)
			err = cmp.Or(visit(page), err)
		}
		return err
	})...)
	if err := in.out.refusal(); err != nil {
		return coverage{}, err
	}

	read := coverage{files: int(files.Load())}
	for _, failure := range failures {
		read.failures = append(read.failures, report.Failure{File: filepath.ToSlash(failure.Path), Message: failure.Err.Error()})
		complain(cmd.ErrOrStderr(), report.Printable(failure.Path+": "+failure.Err.Error()))
	}
	if read.files == 0 && len(failures) == 0 && !in.allowEmpty && (searched.Load() == 0 || len(in.site.Coverage().Unread) == 0) {
		return read, fmt.Errorf("no file to check in %s; pass --allow-empty if that is expected", strings.Join(paths, ", "))
	}
	return read, nil
}

// eachFile visits the bytes of standard input and of the files that paths name.
func (in *input) eachFile(cmd *cobra.Command, paths []string, visit func(path string, content []byte, fromStdin bool) error) []walk.Failure {
	onDisk := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "-" })
	in.project.Name(onDisk...)
	failures := in.walk(cmd, onDisk, in.project.Reads, func(path string, content []byte) error {
		return visit(path, content, false)
	})
	if len(onDisk) < len(paths) {
		in.project.Name(in.stdinName)
		content, err := in.readStdin(cmd)
		if err == nil {
			err = visit(in.stdinName, content, true)
		}
		if err != nil {
			failures = append(failures, walk.Failure{Path: in.stdinName, Err: err})
		}
	}
	return failures
}

// walk visits the files that paths name, and the wanted ones in their folders. It passes over the output file.
func (in *input) walk(cmd *cobra.Command, paths []string, wanted func(string) bool, visit walk.Visitor) []walk.Failure {
	options := walk.Options{Wanted: wanted, Excluded: in.excluded(paths), ForceExclude: in.forceExclude}
	failures := walk.Files(cmd.Context(), paths, options, func(path string, content []byte) error {
		if in.out.noteReadContent(path, content) {
			return nil
		}
		return visit(path, content)
	})
	return slices.DeleteFunc(failures, func(failure walk.Failure) bool { return in.out.noteRead(failure.Path) })
}

func (in *input) readStdin(cmd *cobra.Command) ([]byte, error) {
	in.out.noteRead(in.stdinName)
	in.out.noteReadStream(cmd.InOrStdin())
	return new(walk.Reader).ReadAll(cmd.InOrStdin())
}
