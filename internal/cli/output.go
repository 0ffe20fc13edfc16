package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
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
	file    string
}

// addOutputFlags adds --format and --output, and sets the command's PreRunE.
func addOutputFlags[T any](cmd *cobra.Command, formats []report.Format[T]) *output[T] {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.Name
	}
	out := &output[T]{formats: formats, format: addChoice(cmd, cmd.Flags(), "format", names[0], "output format", names)}
	cmd.Flags().StringVarP(&out.file, "output", "o", "", "write to this `file` instead of standard output")
	cmd.PreRunE = func(_ *cobra.Command, paths []string) error { return out.spare(paths...) }
	return out
}

// spare refuses an output file that is one of the paths, before anything is lost.
func (o *output[T]) spare(paths ...string) error {
	if isAmong(o.file, paths) {
		return fmt.Errorf("--output would overwrite the input %s", o.file)
	}
	return nil
}

// isAmong reports whether a regular file is one of the paths, under whatever name.
func isAmong(file string, paths []string) bool {
	target, err := os.Stat(file)
	return err == nil && target.Mode().IsRegular() && slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, target)
	})
}

func (o *output[T]) write(cmd *cobra.Command, result T) error {
	var err error
	if o.file == "" || o.file == "-" {
		err = o.writeTo(cmd.OutOrStdout(), result, styleOf(cmd))
	} else {
		err = o.writeFile(result, report.Style{Color: cmd.Flag("color").Value.String() == "always"})
	}
	if err != nil {
		return fmt.Errorf("writing the output: %w", err)
	}
	return nil
}

func (o *output[T]) writeFile(result T, style report.Style) error {
	if err := os.MkdirAll(filepath.Dir(o.file), 0o777); err != nil {
		return err
	}
	file, err := os.Create(o.file)
	if err != nil {
		return err
	}
	return errors.Join(o.writeTo(file, result, style), file.Close())
}

func (o *output[T]) writeTo(destination io.Writer, result T, style report.Style) error {
	out := bufio.NewWriterSize(destination, 64<<10)
	if err := o.formats[slices.Index(o.format.allowed, o.format.value)].Write(out, result, style); err != nil {
		return err
	}
	return out.Flush()
}
