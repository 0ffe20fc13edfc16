// Package startup tunes the process for the command when it is imported. It
// imports little, so that it is initialised before the large libraries.
package startup

import "github.com/toolform/toolform/internal/meaning"

func init() {
	collectLessOften()
	// The libraries' initialisation and this index take about as long, and are
	// most of a run on one file, as in a commit hook. So they run side by side.
	go meaning.Default().Prepare()
}
