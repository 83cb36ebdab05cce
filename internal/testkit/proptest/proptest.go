// Package proptest runs property-based tests the same way every time.
package proptest

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

var seed = sync.OnceFunc(func() {
	if chosen := flag.Lookup("rapid.seed"); chosen.Value.String() == "0" {
		_ = chosen.Value.Set("1")
	}
})

// Check is rapid.Check with a fixed seed, unless -rapid.seed names another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	seed()
	rapid.Check(t, property)
}
