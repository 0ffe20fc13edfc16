package startup

import (
	"os"
	"runtime"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory, but the collector counts it as live.
var ballast []byte

// collectLessOften lets 16 MiB of garbage gather between collections. So little
// outlives a page that the default would collect every few dozen pages. A
// higher percentage alone would multiply the memory that a huge file takes.
func collectLessOften() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// Allocating the ballast starts a collection, which a short run can do without.
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new([32]byte), func(percent int) {
		ballast = make([]byte, 16<<20)
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(percent)
	}, usual)
}
