package walk

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/toolform/toolform/internal/source"
)

var errNotRegular = errors.New("not a regular file; to check a pipe, send it to standard input and name -")

// Reader reads inputs into one buffer, so each result is valid until the next call.
type Reader struct{ buffer bytes.Buffer }

// ReadFile reads a regular file of at most source.MaxSize bytes.
func (r *Reader) ReadFile(path string) ([]byte, error) {
	// Without O_NONBLOCK, opening a pipe waits for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > source.MaxSize:
		return nil, source.ErrTooLarge
	default:
		r.buffer.Reset()
		r.buffer.Grow(int(info.Size()) + bytes.MinRead)
	}
	return r.ReadAll(file)
}

// ReadAll reads a stream of at most source.MaxSize bytes.
func (r *Reader) ReadAll(stream io.Reader) ([]byte, error) {
	r.buffer.Reset()
	if _, err := r.buffer.ReadFrom(io.LimitReader(stream, source.MaxSize+1)); err != nil {
		return nil, err
	}
	if r.buffer.Len() > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	return r.buffer.Bytes(), nil
}

// withoutPath drops the operation and path from a file system error, since a Failure has the path.
func withoutPath(err error) error {
	if pathError, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapped one has context worth keeping.
		return pathError.Err
	}
	return err
}
