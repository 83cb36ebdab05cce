package inventory_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

const site = "https://example.com"

func setOf(locs ...string) *inventory.URLSet {
	var builder inventory.URLSetBuilder
	for _, loc := range locs {
		builder.Add(loc, "")
	}
	return builder.Build()
}

func storedForm(t rapid.TB, set *inventory.URLSet) string {
	var text strings.Builder
	if err := set.WriteKeys(&text); err != nil {
		t.Fatalf("%v", err)
	}
	return text.String()
}

func TestTheStoredForm(t *testing.T) {
	if got := storedForm(t, setOf(site+"/ñ", site+"/a", site+"/a", "x\ny")); got != site+"/%C3%B1\n"+site+"/a\n"+`x\ny`+"\n" {
		t.Errorf("got %q", got)
	}
}

func TestAPageHasItsFirstSpellingAndItsLatestDate(t *testing.T) {
	var builder inventory.URLSetBuilder
	builder.Add(site+"/z", "")
	builder.Add(site+"/año?f[c]=1", "2024-03-05")
	builder.Add(site+"/a%c3%b1o?f%5Bc%5D=1", "2024-04-05")
	builder.Add("", "2024-01-01")
	builder.Add("https://EXAMPLE.com/año?f[c]=1", "2024-01-05")
	set := builder.Build()
	want := inventory.Page{Key: site + "/a%C3%B1o?f%5Bc%5D=1", Loc: site + "/año?f[c]=1", LastMod: "2024-04-05"}
	if set.Len() != 2 || set.At(0) != want || set.At(1) != (inventory.Page{Key: site + "/z", Loc: site + "/z"}) {
		t.Errorf("got %d pages: %+v", set.Len(), set.At(0))
	}
}

func TestOtherDataJoinsByPosition(t *testing.T) {
	set := setOf(site+"/b", site+"/a?x[]=1", "no\nURL")
	clicks := make([]int, set.Len())
	for loc, count := range map[string]int{site + "/a?x%5b%5d=1": 3, "HTTPS://example.com:443/b": 5, "no\nURL": 7, site + "/b/": 100} {
		if position := set.Find(loc); position != inventory.Absent {
			clicks[position] += count
		}
	}
	if !slices.Equal(clicks, []int{3, 5, 7}) {
		t.Errorf("got %v for %q", clicks, slices.Collect(set.Keys()))
	}
}

func TestANilSetIsEmpty(t *testing.T) {
	var none *inventory.URLSet
	if none.Find(site) != inventory.Absent || storedForm(t, none) != "" {
		t.Error("a nil set has pages")
	}
}

func TestPagesOfAnySizeAreKeptWhole(t *testing.T) {
	var locs []string
	for size := 1; size < 8<<20; size *= 3 {
		locs = append(locs, site+"/"+strings.Repeat("a", size), site+"/"+strings.Repeat("a", size)+"b")
	}
	got := slices.Collect(setOf(locs...).Keys())
	slices.Sort(locs)
	if !slices.Equal(got, locs) {
		t.Errorf("%d keys of %d URLs differ from them", len(got), len(locs))
	}
}

var spellings = rapid.SliceOf(rapid.StringMatching(`(https://example\.com/|HTTP://example\.com\?|/)(a|b|ñ|%c3%b1|\[|\]|%5B|%5d|#|%23| |\n){0,3}`))

func TestJoinAgreesWithAMap(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		a, b := setOf(spellings.Draw(t, "a")...), setOf(spellings.Draw(t, "b")...)
		inB := map[string]bool{}
		for key := range b.Keys() {
			inB[key] = true
		}
		want := slices.DeleteFunc(slices.Collect(a.Keys()), func(key string) bool { return inB[key] })
		var got []string
		for inA, other := range inventory.Join(a, b) {
			if other == inventory.Absent {
				got = append(got, a.At(inA).Key)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAStoredSetIsTheSameSet(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		set := setOf(spellings.Draw(t, "locs")...)
		stored, changed := inventory.ParseKeys(storedForm(t, set)).WithCurrentKeys()
		if got, want := slices.Collect(stored.Keys()), slices.Collect(set.Keys()); changed || !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// keyOfFormat1 is how a database of format 1 spells a URL: with its brackets as the sitemap had them.
func keyOfFormat1(loc string) string {
	address, problem := weburl.Parse(loc)
	if problem != weburl.None {
		return safetext.Line(loc)
	}
	return weburl.Normalize(address.String())
}

func TestASetStoredInFormat1ComparesAsUnchanged(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		locs := spellings.Draw(t, "locs")
		var lines []string
		for _, loc := range locs {
			lines = append(lines, keyOfFormat1(loc)+"\n")
		}
		slices.Sort(lines)
		stored, _ := inventory.ParseKeys(strings.Join(slices.Compact(lines), "")).WithCurrentKeys()
		if got, want := slices.Collect(stored.Keys()), slices.Collect(setOf(locs...).Keys()); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
