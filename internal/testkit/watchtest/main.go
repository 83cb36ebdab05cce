package watchtest

import (
	"flag"
	"runtime"
	"strconv"
	"testing"
)

// Main runs a package's tests, at least leastParallel of them side by side, however few cores there are.
// They spend most of their time waiting for the queue's next poll. A -parallel on the command line still holds.
func Main(m *testing.M, leastParallel int) {
	_ = flag.Set("test.parallel", strconv.Itoa(max(runtime.GOMAXPROCS(0), leastParallel))) // Package testing has defined the flag.
	m.Run()
}
