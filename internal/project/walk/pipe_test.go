//go:build unix

package walk_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/toolform/toolform/internal/project/walk"
)

func TestAPipeIsRefusedWithoutWaiting(t *testing.T) {
	folder := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(folder, "pipe.html"), 0o600); err != nil {
		t.Fatal(err)
	}
	failures := walk.Files(t.Context(), []string{folder}, walk.Options{FS: walk.Disk{}, Wanted: func(string) bool { return true }},
		func(path string, _ []byte) error {
			t.Errorf("%s was read", path)
			return nil
		})
	if len(failures) != 1 || !strings.Contains(failures[0].Err.Error(), "not a regular file") {
		t.Errorf("got %v", failures)
	}
}
