package date

import (
	"cmp"
	"math"
	"strings"
)

// Compare orders lastmod values by their instants. Those that name none
// come first, in the order of their text.
func Compare(a, b string) int {
	if a == b {
		return 0
	}
	first, second := instant(a), instant(b)
	if first == noInstant && second == noInstant {
		return strings.Compare(a, b)
	}
	return cmp.Compare(first, second)
}

const noInstant = math.MinInt64

func instant(lastMod string) int64 {
	value, problem := ParseW3C(lastMod)
	if problem == None {
		return value.Unix
	}
	// Mend would cut a time that has no zone down to its day, and that could hide a change.
	if mended, ok := Mend(lastMod, UnknownOrder); ok {
		value, _ = ParseW3C(mended)
		if value.Precision > Day || !strings.Contains(lastMod, ":") {
			return value.Unix
		}
	}
	return noInstant
}
