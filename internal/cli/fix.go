package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/fix"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/support/atomicfile"
)

// fixer does the work of --fix and --diff.
type fixer struct {
	write, preview, unsafe bool
	stdout                 io.Writer

	mu           sync.Mutex
	fixed, files int
	diffs        map[string]string
}

// save does with one file's fixes what the flags say, and reports whether the file has them now.
func (f *fixer) save(file project.File, result fix.Result) (kept bool, err error) {
	switch {
	case f.preview:
	case file.IsBuffer:
		// Even a file that can't be fixed comes back, so that a filter loses nothing.
		_, err = f.stdout.Write(result.After.Content)
	case result.Fixed > 0:
		if err = replace(file.Path, result); err != nil {
			return false, err
		}
	}
	if result.Fixed > 0 {
		f.note(file.Path, result)
	}
	return !f.preview, err
}

// note counts a file's fixes and, for --diff, keeps its patch.
func (f *fixer) note(path string, result fix.Result) {
	var diff string
	if f.preview {
		path = patchPath(path)
		diff = unifiedDiff(path, result)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.fixed, f.files = f.fixed+result.Fixed, f.files+1
	if f.diffs == nil {
		f.diffs = map[string]string{}
	}
	f.diffs[path] = diff
}

func replace(path string, result fix.Result) error {
	// The file may have been saved meanwhile, or fixed already through a link to it.
	switch now, err := new(walk.Reader).ReadFile(walk.Disk{}, path); {
	case err != nil:
		return err
	case bytes.Equal(now, result.After.Content):
		return nil
	case !bytes.Equal(now, result.Before.Content):
		return errors.New("it changed while it was checked, so no fix was made")
	}
	if err := atomicfile.Write(path, result.After.Content); err != nil {
		return fmt.Errorf("no fix was made: %w", errors.Unwrap(err))
	}
	return nil
}

// patchPath returns the path by which a patch reaches a file: through no link, and from the working folder if it lies below.
func patchPath(path string) string {
	working, _ := os.Getwd() // Without it, or for standard input, the path stays as it is.
	folder, folderErr := filepath.EvalSymlinks(working)
	target, targetErr := filepath.EvalSymlinks(path)
	if folderErr == nil && targetErr == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		if relative, inside := pathBelow(folder, target); inside {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

// unifiedDiff compares the bytes, so that it applies as a patch. Only UTF-16, which has no such lines, is compared as text.
func unifiedDiff(name string, result fix.Result) string {
	before, after := string(result.Before.Content), string(result.After.Content)
	if file := compile.Of(result.Before.Page).Document.File; file.BOM && strings.Contains(before, "\x00") {
		before, after = file.Text, compile.Of(result.After.Page).Document.File.Text
	}
	name = strings.TrimPrefix(name, "/")
	return udiff.Unified(patchName("a/"+name), patchName("b/"+name), before, after)
}

// patchName writes a path as patch and git apply read it. One with a space, a quote
// or anything unprintable is quoted as in C, with octal escapes.
func patchName(path string) string {
	if report.Printable(path) == path && !strings.ContainsAny(path, ` "\`) {
		return path
	}
	quoted := []byte{'"'}
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || strings.IndexByte(`"\[`, c) >= 0 {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

// writeDiffs writes the diffs as one patch.
func (f *fixer) writeDiffs(cmd *cobra.Command, to *destination, quiet bool) error {
	var diffs strings.Builder
	for _, path := range slices.Sorted(maps.Keys(f.diffs)) {
		diffs.WriteString(f.diffs[path])
	}
	patch := diffs.String()
	if style := styleOf(cmd); !to.isFile() && (style.Color || term.IsTerminal(int(os.Stdout.Fd()))) {
		patch = paintDiff(patch, style)
	}
	err := to.put(cmd, func(out io.Writer) error {
		_, err := io.WriteString(out, patch)
		return err
	})
	if err == nil && !quiet {
		_, err = fmt.Fprintf(cmd.ErrOrStderr(), "Would fix %s in %s.\n", report.Count(f.fixed, "problem"), report.Count(f.files, "file"))
	}
	return err
}

func paintDiff(patch string, style report.Style) string {
	var out strings.Builder
	for line := range strings.Lines(patch) {
		text := report.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
		switch line[0] {
		case '+':
			text = style.Paint(text, color.FgGreen)
		case '-':
			text = style.Paint(text, color.FgRed)
		case '@':
			text = style.Paint(text, color.FgCyan)
		}
		out.WriteString(text + "\n")
	}
	return out.String()
}
