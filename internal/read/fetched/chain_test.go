package fetched

import (
	"slices"
	"testing"
)

func TestFollowChain(t *testing.T) {
	redirects := map[string]string{"a": "b", "b": "c", "self": "self", "in": "x", "x": "y", "y": "x", "long": "a"}
	next := func(address string) (string, bool) {
		target, ok := redirects[address]
		return target, ok
	}
	for _, c := range []struct {
		chain []string
		end   ChainEnd
	}{
		{[]string{"c"}, ChainEnds},
		{[]string{"a", "b", "c"}, ChainEnds},
		{[]string{"self", "self"}, ChainLoops},
		{[]string{"in", "x", "y", "x"}, ChainLoops},
		{[]string{"long", "a", "b"}, ChainTooLong},
	} {
		if chain, end := FollowChain(nil, c.chain[0], 2, next); !slices.Equal(chain, c.chain) || end != c.end {
			t.Errorf("got %v and %d, want %v and %d", chain, end, c.chain, c.end)
		}
	}
}
