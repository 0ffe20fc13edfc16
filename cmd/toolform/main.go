// Command toolform compiles and lints WebMCP's declarative forms.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/toolform/toolform/internal/cli"
	"github.com/toolform/toolform/lint"
)

func main() {
	// Indexing the word lists is most of the work on one file, so it gets another core.
	go lint.Preload()
	if os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
	os.Exit(cli.Main())
}

// paceCollector lets about 32 MiB of garbage gather before the next collection, and runs again after it.
// So little outlives a page that the default would collect every few dozen pages. A fixed
// high percentage would instead multiply the memory that a huge file takes.
func paceCollector(int) {
	const slack, leastHeap, usualPercent = 32 << 20, 4 << 20, 100
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(usualPercent*slack/max(int(live[0].Value.Uint64()), leastHeap), usualPercent))
	runtime.AddCleanup(new([32]byte), paceCollector, 0)
}
