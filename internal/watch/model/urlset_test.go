package model_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

func TestSinceIsTheDifferenceOfTwoSets(t *testing.T) {
	// Few letters, so that URLs are often equal or begin with one another.
	lists := rapid.SliceOf(rapid.StringMatching(`[ /añ]{1,3}`))
	without := func(all, others []string) string {
		return string(model.NewURLSet(slices.DeleteFunc(slices.Clone(all), func(url string) bool { return slices.Contains(others, url) })))
	}
	for seed := range 200 {
		old, current := lists.Example(2*seed), lists.Example(2*seed+1)
		added, removed := model.NewURLSet(slices.Clone(current)).Since(model.NewURLSet(slices.Clone(old)))
		watchtest.Same(t, "added", string(added), without(current, old))
		watchtest.Same(t, "removed", string(removed), without(old, current))
	}
}
