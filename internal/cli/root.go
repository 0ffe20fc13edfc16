// Package cli is the toolform command.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/report"
)

// A command ends with nil for exit code 0, errFound for 1, and any other error for 2.
var (
	// errFound means that the check ran and found what it looks for.
	errFound = errors.New("problems found")
	// errReported means that something couldn't be checked, and the cause is already printed.
	errReported = errors.New("could not check")
)

// releaseVersion is set by the linker in a release build.
var releaseVersion string

func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "devel"
}

// Main runs the command line and returns the exit code.
func Main() int {
	// A closed pipe is then a write error, with a message and an exit code like any other.
	signal.Ignore(syscall.SIGPIPE)

	switch err := newRootCommand().Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, errFound):
		return 1
	case !errors.Is(err, errReported):
		complain(os.Stderr, err.Error())
	}
	return 2
}

// complain writes a message on standard error. Only line breaks survive of its control characters.
func complain(stderr io.Writer, message string) {
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(message), "\t", "  "), "\n")
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	_, _ = fmt.Fprintln(stderr, "toolform:", strings.Join(lines, "\n"))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "toolform",
		Short: "Compile and lint WebMCP's declarative forms",
		Long: `toolform prints the JSON Schema that the browser makes of each
<form toolname tooldescription>, and reports naming, consent and privacy problems.

Exit codes: 0 clean, 1 problems found, 2 could not check.`,
		Example: `  toolform lint dist            check a built site
  toolform schema index.html    show the tools that an agent gets`,
		Version:       fmt.Sprintf("%s (models Chromium %d)", version(), compiler.ChromiumVersion),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	addChoice(root, root.PersistentFlags(), "color", "auto", "when to use colour (auto obeys NO_COLOR)", []string{"auto", "always", "never"})
	root.AddCommand(
		newLintCommand(), newSchemaCommand(), newRulesCommand(), newDiffCommand(), newLockCommand(),
		newVerifyCommand(), newCallCommand(), newLSPCommand(),
	)
	return root
}
