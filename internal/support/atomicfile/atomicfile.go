// Package atomicfile replaces a file so that a reader, a full disk or a kill
// leaves either the old content or the new, never a part.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrNotRegular is the refusal to replace a folder, a device or a pipe.
var ErrNotRegular = errors.New("not a regular file")

// Write creates or replaces the file at path. An existing file keeps its mode
// and, where that is allowed, its owner; a read-only one is refused. A symbolic
// link stays, and its target is written.
func Write(path string, content []byte) error {
	if err := write(path, content); err != nil {
		// The temporary file's name would only confuse.
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

func write(path string, content []byte) error {
	target, old, err := resolve(path)
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		if err := checkWritable(target, old); err != nil {
			return err
		}
		mode = 0o600
	}
	temporary := filepath.Join(filepath.Dir(target), ".toolform-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = cmp.Or(fill(file, content, old), file.Close()); err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

// resolve follows links, also to a file that doesn't exist yet, whose info is nil.
func resolve(path string) (string, fs.FileInfo, error) {
	const mostLinks = 40
	for range mostLinks {
		// Split leaves ".." alone, which matters after a linked folder.
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", nil, err
		}
		path = filepath.Join(folder, name)
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil, nil
		case err != nil, info.Mode()&fs.ModeSymlink == 0:
			return path, info, err
		}
		if path, err = os.Readlink(path); err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return "", nil, errors.New("too many levels of symbolic links")
}

// checkWritable is needed because a rename asks only the folder for permission.
func checkWritable(path string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() {
		return ErrNotRegular
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func fill(file *os.File, content []byte, old fs.FileInfo) error {
	if _, err := file.Write(content); err != nil {
		return err
	}
	if old != nil {
		keepOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}
