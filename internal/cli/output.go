package cli

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/report"
)

func addColorFlag(root *cobra.Command) {
	addChoice(root, root.PersistentFlags(), "color", "auto", "when to use colour (auto obeys NO_COLOR)", []string{"auto", "always", "never"})
}

// styleOf returns the style for the command's standard output.
func styleOf(cmd *cobra.Command) report.Style {
	when := cmd.Flag("color").Value.String()
	return report.Style{Color: when == "always" || when == "auto" && !color.NoColor}
}

// output is the flags that say how a command's result, of type T, is written.
type output[T any] struct {
	formats []report.Format[T]
	format  *choice
}

func addOutputFlags[T any](cmd *cobra.Command, formats []report.Format[T]) *output[T] {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.Name
	}
	return &output[T]{formats, addChoice(cmd, cmd.Flags(), "format", names[0], "output format", names)}
}

func (o *output[T]) write(cmd *cobra.Command, result T) error {
	format := o.formats[slices.Index(o.format.allowed, o.format.value)]
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	err := format.Write(out, result, styleOf(cmd))
	if err == nil {
		err = out.Flush()
	}
	if err != nil {
		return fmt.Errorf("writing the output: %w", err)
	}
	return nil
}
