package packaging_test

import (
	"testing"

	"golang.org/x/mod/zip"
)

// "go install …@COMMIT" and "go get" download the tree as a module zip. That refuses
// the names that some system can't store, such as Windows' NUL, and a Windows clone does too.
func TestTreeIsAValidModuleZip(t *testing.T) {
	checked, err := zip.CheckDir(repository)
	if err != nil {
		t.Fatal(err)
	}
	if len(checked.Valid) < 500 {
		t.Errorf("only %d files would be in the module", len(checked.Valid))
	}
}
