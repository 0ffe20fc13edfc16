package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/report"
)

// destination is where a command's result goes: standard output, or the file that
// --output names. It never replaces a file that the run reads, but for an earlier report.
type destination struct {
	file string
	// existing is the file as the run found it, or nil if there was none.
	existing fs.FileInfo
	// replaceable is set if that file is empty or is one of toolform's reports.
	replaceable bool
	// input is the path under which the run came upon that file.
	input atomic.Pointer[string]
}

func (d *destination) isFile() bool { return d.file != "" && d.file != "-" }

// inspect looks at the file that the result would replace.
func (d *destination) inspect() error {
	info, _ := os.Stat(d.file)
	if !d.isFile() || info == nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(d.file)
	if err != nil {
		return fmt.Errorf("--output: %w", err)
	}
	defer func() { _ = file.Close() }()
	// A report shows what it is at its start or at its end.
	const enough = 1024
	head, tail := make([]byte, min(info.Size(), enough)), make([]byte, min(info.Size(), enough))
	_, headErr := file.ReadAt(head, 0)
	_, tailErr := file.ReadAt(tail, info.Size()-int64(len(tail)))
	d.existing = info
	d.replaceable = info.Size() <= enough && len(bytes.TrimSpace(head)) == 0 || report.Wrote(head, tail)
	return errors.Join(headErr, tailErr)
}

// noteRead notes that the run reads a path, and reports whether that is the output file under any of its names.
func (d *destination) noteRead(path string) bool {
	if d.existing == nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && d.noteReadFile(path, info)
}

// noteReadContent is noteRead for a file whose size is known, which spares most files the look at the disk.
func (d *destination) noteReadContent(file project.File) bool {
	return d.existing != nil && d.existing.Size() == int64(len(file.Content)) && d.noteRead(file.Path)
}

// noteReadStream is noteRead for standard input, which a shell may have opened on the output file.
func (d *destination) noteReadStream(stream io.Reader) {
	if file, isFile := stream.(*os.File); isFile && d.existing != nil {
		if info, err := file.Stat(); err == nil {
			d.noteReadFile(d.file, info)
		}
	}
}

// noteServed notes that the browser may ask for any file in a folder.
func (d *destination) noteServed(folder string) {
	if d.existing == nil || folder == "" {
		return
	}
	root, rootErr := filepath.EvalSymlinks(folder)
	file, fileErr := filepath.EvalSymlinks(d.file)
	if _, inside := pathBelow(root, file); inside && rootErr == nil && fileErr == nil {
		d.noteRead(d.file)
	}
}

func (d *destination) noteReadFile(path string, info fs.FileInfo) bool {
	same := os.SameFile(info, d.existing)
	if same && !d.replaceable {
		d.input.Store(&path)
	}
	return same
}

// refusal returns an error if the output file has turned out to be an input.
func (d *destination) refusal() error {
	if input := d.input.Load(); input != nil {
		return fmt.Errorf("--output would overwrite the input %s", *input)
	}
	return nil
}

// put gives write the file, or else standard output.
func (d *destination) put(cmd *cobra.Command, write func(io.Writer) error) error {
	if err := d.refusal(); err != nil {
		return err
	}
	var err error
	if !d.isFile() {
		err = write(cmd.OutOrStdout())
	} else if err = os.MkdirAll(filepath.Dir(d.file), 0o777); err == nil {
		var file *os.File
		if file, err = os.Create(d.file); err == nil {
			err = errors.Join(write(file), file.Close())
		}
	}
	if err != nil {
		return fmt.Errorf("writing the output: %w", err)
	}
	return nil
}
