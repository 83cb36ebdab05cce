package cli

import (
	"runtime"
	"runtime/debug"
)

// collectLater spares a short run the collections of a small heap: the first
// comes at 32 MB, not 4. The ballast, which is never touched and so takes no
// memory, spaces out the later ones for as long as it is kept.
func collectLater() (ballast []byte) {
	const atFirst = 800
	usual := debug.SetGCPercent(atFirst)
	runtime.AddCleanup(new([32]byte), func(usual int) {
		if chosen := debug.SetGCPercent(usual); chosen != atFirst {
			debug.SetGCPercent(chosen) // by collectSooner
		}
	}, usual)
	return make([]byte, 8<<20)
}

// collectSooner keeps the garbage of a large run to a fraction of what it needs
// to remember. That is free of pointers, so collecting costs little.
func collectSooner() (restore func()) {
	before := debug.SetGCPercent(40)
	return func() { debug.SetGCPercent(before) }
}
