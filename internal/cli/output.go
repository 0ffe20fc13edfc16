package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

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

// choice is the value of a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("use one of: %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// addChoice adds a flag that is checked against, documented with and completed from the allowed words.
func addChoice(cmd *cobra.Command, flags *pflag.FlagSet, name, initial, usage string, allowed []string) *choice {
	flag := &choice{initial, allowed}
	flags.Var(flag, name, usage+": "+strings.Join(allowed, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)))
	return flag
}
