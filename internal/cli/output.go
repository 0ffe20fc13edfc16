package cli

import (
	"io"
	"slices"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/report"
)

// styleOf returns the style for the command's standard output.
func styleOf(cmd *cobra.Command) report.Style {
	when := cmd.Flag("color").Value.String()
	return report.Style{Color: when == "always" || when == "auto" && !color.NoColor}
}

// output is the flags that say how a command's result, of type T, is written.
type output[T any] struct {
	formats []report.Format[T]
	format  *choice
	destination
}

// addOutputFlags adds --format and --output, and sets the command's PreRunE.
func addOutputFlags[T any](cmd *cobra.Command, formats []report.Format[T]) *output[T] {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.Name
	}
	out := &output[T]{formats: formats, format: addChoice(cmd, cmd.Flags(), "format", names[0], "output format", names)}
	cmd.Flags().StringVarP(&out.file, "output", "o", "", "write to this `file` instead of standard output")
	cmd.PreRunE = func(*cobra.Command, []string) error { return out.inspect() }
	return out
}

func (o *output[T]) write(cmd *cobra.Command, result T) error {
	format := o.formats[slices.Index(o.format.allowed, o.format.value)]
	style := styleOf(cmd)
	if o.isFile() {
		style.Color = cmd.Flag("color").Value.String() == "always"
	}
	return o.put(cmd, func(out io.Writer) error { return format.Write(out, result, style) })
}
