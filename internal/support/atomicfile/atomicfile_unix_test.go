//go:build unix

package atomicfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/toolform/toolform/internal/support/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks that path has the content and that nothing else is in its folder.
func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != content {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, content)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestKeepsModeAndLink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "page.html"), filepath.Join(t.TempDir(), "link.html")
	relative, err := filepath.Rel(filepath.Dir(link), target)
	must(t, err)
	must(t, os.Symlink(relative, link))
	must(t, atomicfile.Write(link, []byte("created")))
	wantOnly(t, target, "created")

	must(t, os.Chmod(target, 0o751))
	must(t, atomicfile.Write(link, []byte("replaced")))
	wantOnly(t, target, "replaced")
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o751 {
		t.Errorf("the target is %v (%v), want mode 0751", info, err)
	}
	if got, err := os.Readlink(link); got != relative {
		t.Errorf("the link leads to %q (%v)", got, err)
	}
}

func TestFailedWriteKeepsOldContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.html")
	must(t, os.WriteFile(path, []byte("old"), 0o644))

	// A size limit fails a write part way, as a full disk does.
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := atomicfile.Write(path, []byte(strings.Repeat("x", 2<<20)))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v, want EFBIG", err)
	}
	wantOnly(t, path, "old")
}

func TestRefusals(t *testing.T) {
	folder := t.TempDir()
	if err := atomicfile.Write(folder, nil); !errors.Is(err, atomicfile.ErrNotRegular) {
		t.Errorf("a folder gave %v", err)
	}
	loop := filepath.Join(t.TempDir(), "loop")
	must(t, os.Symlink(loop, loop))
	if atomicfile.Write(loop, nil) == nil {
		t.Error("a link to itself was written")
	}
	if os.Getuid() == 0 {
		return // Nothing is read-only to root.
	}
	path := filepath.Join(folder, "page.html")
	must(t, os.WriteFile(path, []byte("old"), 0o444))
	if err := atomicfile.Write(path, nil); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("a read-only file gave %v", err)
	}
	wantOnly(t, path, "old")
}
