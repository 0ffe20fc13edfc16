package walk

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

var errNotRegular = errors.New("not a regular file; to check a pipe, send it to standard input and name -")

// Disk is the machine's file system. Unlike [os.DirFS] it takes any path that a user may name, absolute or with "..".
type Disk struct{}

// Open opens a file for reading. Without O_NONBLOCK, opening a pipe would wait for a writer.
func (Disk) Open(path string) (fs.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Stat describes a file without opening it.
func (Disk) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// Lstat describes a link itself.
func (Disk) Lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }

// ReadLink returns where a link leads.
func (Disk) ReadLink(path string) (string, error) { return os.Readlink(path) }

// Reader reads inputs into one buffer, so each result is valid until the next call.
type Reader struct{ buffer bytes.Buffer }

// ReadFile reads a regular file of at most source.MaxSize bytes.
func (r *Reader) ReadFile(files fs.FS, path string) ([]byte, error) {
	file, err := files.Open(filepath.ToSlash(path))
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
		// A read that has room for more and gives just the file's size has reached its end, which spares a second call.
		room := r.buffer.AvailableBuffer()[:info.Size()+1]
		count, _ := file.Read(room) // A lasting error comes again below.
		if count > 0 && int64(count) == info.Size() {
			return room[:count], nil
		}
		r.buffer.Write(room[:count])
	}
	return r.readRest(file)
}

// ReadAll reads a stream of at most source.MaxSize bytes.
func (r *Reader) ReadAll(stream io.Reader) ([]byte, error) {
	r.buffer.Reset()
	return r.readRest(stream)
}

func (r *Reader) readRest(stream io.Reader) ([]byte, error) {
	if _, err := r.buffer.ReadFrom(io.LimitReader(stream, source.MaxSize+1)); err != nil {
		return nil, err
	}
	if r.buffer.Len() > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	return r.buffer.Bytes(), nil
}

// Failure returns the error of a path. It drops the operation and the path from a file system's error.
func Failure(path string, err error) *webmcp.Error {
	failure := &webmcp.Error{Err: err}
	switch err := err.(type) { //nolint:errorlint // A wrapped one has context worth keeping.
	case *fs.PathError:
		failure.Err = err.Err
	case *webmcp.Error:
		*failure = *err
	}
	failure.File = filepath.ToSlash(path)
	return failure
}

// ByFile orders failures.
func ByFile(a, b *webmcp.Error) int { return strings.Compare(a.File, b.File) }
