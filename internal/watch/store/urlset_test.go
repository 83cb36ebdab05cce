package store_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

func TestSinceIsTheDifferenceOfTwoSets(t *testing.T) {
	// Few letters, so that URLs are often equal or begin with one another.
	lists := rapid.SliceOf(rapid.StringMatching(`[ /añ]{1,3}`))
	without := func(all, others []string) string {
		return string(store.NewURLSet(slices.DeleteFunc(slices.Clone(all), func(url string) bool { return slices.Contains(others, url) })))
	}
	for seed := range 200 {
		old, current := lists.Example(2*seed), lists.Example(2*seed+1)
		added, removed := store.NewURLSet(slices.Clone(current)).Since(store.NewURLSet(slices.Clone(old)))
		watchtest.Same(t, "added", string(added), without(current, old))
		watchtest.Same(t, "removed", string(removed), without(old, current))
	}
}
