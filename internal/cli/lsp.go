package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/lsp"
)

func newLSPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server for an editor",
		Long: `Speak the Language Server Protocol on standard input and output: findings as
you type, quick fixes, and on hover the schema of a form or control.
Your editor starts this command.`,
		Example: `  toolform lsp
  toolform lsp --min-severity note`,
		Args: cobra.NoArgs,
	}
	minSeverity := addChoice(cmd, cmd.Flags(), "min-severity", "warning", "show findings of this level or above", []string{"note", "warning", "error"})
	cmd.Flags().Bool("stdio", true, "has no effect; some editors pass it to every server")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options := lsp.Options{Version: version()}
		if err := options.MinSeverity.UnmarshalText([]byte(minSeverity.value)); err != nil {
			return err
		}
		stdio := struct {
			io.ReadCloser
			io.Writer
		}{io.NopCloser(cmd.InOrStdin()), cmd.OutOrStdout()}
		err := lsp.Serve(cmd.Context(), stdio, options)
		if errors.Is(err, lsp.ErrNoShutdown) {
			// The protocol asks for exit code 1 here.
			complain(cmd.ErrOrStderr(), err.Error())
			return errFound
		}
		return err
	}
	return cmd
}
