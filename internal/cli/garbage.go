package cli

import (
	"runtime"
	"runtime/debug"
)

// collectLater lets a short run finish without collecting garbage: the first collection
// comes at 32 MB instead of 4. The ballast is never written, and so takes no real memory,
// but it spaces out the later collections for as long as it is kept.
func (a *app) collectLater() (ballast []byte) {
	if a.userChoseGOGC() {
		return nil
	}
	const atFirst = 800
	usual := debug.SetGCPercent(atFirst)
	runtime.AddCleanup(new([32]byte), func(usual int) {
		// If collectSooner has set a value meanwhile, that one stays.
		if chosen := debug.SetGCPercent(usual); chosen != atFirst {
			debug.SetGCPercent(chosen)
		}
	}, usual)
	return make([]byte, 8<<20)
}

// collectSooner keeps the garbage of a large run to a fraction of what it needs
// to remember. That data has no pointers, so a collection costs little.
func (a *app) collectSooner() (restore func()) { return a.limitGarbage(40) }

// limitGarbage collects whenever the heap has grown by the given percentage, unless the user has set GOGC.
func (a *app) limitGarbage(percent int) (restore func()) {
	if a.userChoseGOGC() {
		return func() {}
	}
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}

func (a *app) userChoseGOGC() bool { return a.getenv("GOGC") != "" }
