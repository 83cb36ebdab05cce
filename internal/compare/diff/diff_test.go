package diff

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

// setOf takes entries as "LOC" or "LOC|LASTMOD".
func setOf(entries ...string) *inventory.URLSet {
	s := new(inventory.URLSetBuilder)
	for _, e := range entries {
		loc, lastMod, _ := strings.Cut(e, "|")
		s.Add(loc, lastMod)
	}
	return s.Build()
}

func TestCompare(t *testing.T) {
	const site = "https://example.com"
	got := Compare(
		setOf(site+"/same", site+"/z", site+"/gone", site+"/edited|2024-03-05", ""),
		setOf(site+"/new", site+"/edited|2024-03-06", site+"/same", site+"/same", "/relative", "https://u:hunter2@example.com/in"),
	)
	want := Result{
		Added:   []string{"/relative", site + "/new", "https://u:*******@example.com/in"},
		Removed: []string{site + "/gone", site + "/z"}, Changed: []string{site + "/edited"}, Unchanged: 1,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if !got.RemovesOver(49.9) || got.RemovesOver(50) {
		t.Errorf("%v%% are removed", got.RemovedPercent())
	}
}

func TestWhichURLsAreOnePage(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"https://example.com", "HTTPS://EXAMPLE.com:443/"}:          true,
		{"https://example.com/año", "https://example.com/a%c3%b1o"}:  true,
		{"https://españa.example/", "https://xn--espaa-rta.example"}: true,
		{"https://example.com/?a[]", "https://example.com/?a%5B%5D"}: true,
		{"https://example.com/a", "https://example.com/a/"}:          false,
		{"https://example.com/a", "https://example.com/A"}:           false,
		{"https://example.com/a", "http://example.com/a"}:            false,
	} {
		if got := Compare(setOf(pair[0]), setOf(pair[1])); (got.Unchanged == 1) != same {
			t.Errorf("%q: %+v", pair, got)
		}
	}
}

func TestWhichDatesAreOneInstant(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"2024-03-05T10:00:00Z", "2024-03-05T11:00:00.000+01:00"}: true,
		{"2024-03-05T10:00:00Z", "Tue, 05 Mar 2024 10:00:00 GMT"}: true,
		{"2024-03-05", "2024-03-05T00:00:00Z"}:                    true,
		{"soon", "soon"}:                                          true,
		{"2024-03-05T10:00:00Z", "2024-03-05T10:00:01Z"}:          false,
		{"2024-03-05 10:00:00", "2024-03-05 11:00:00"}:            false,
		{"", "2024-03-05"}:                                        false,
	} {
		got := Compare(setOf("https://example.com/|"+pair[0]), setOf("https://example.com/|"+pair[1]))
		if (got.Unchanged == 1) != same {
			t.Errorf("%q: %+v", pair, got)
		}
	}
}

func TestDiffAccountsForEveryPageInAnyOrder(t *testing.T) {
	entries := rapid.SliceOf(rapid.StringMatching(`https://example\.com/[a-f]\|(|2024-03-0[1-3]|x|y)`))
	proptest.Check(t, func(t *rapid.T) {
		listed := entries.Draw(t, "before")
		before, after := setOf(listed...), setOf(entries.Draw(t, "after")...)
		d, back := Compare(before, after), Compare(after, before)
		if d.Before() != before.Len() || back.Before() != after.Len() || !slices.Equal(d.Added, back.Removed) {
			t.Fatalf("forth %+v, back %+v", d, back)
		}
		if shuffled := Compare(before, setOf(rapid.Permutation(listed).Draw(t, "shuffled")...)); len(shuffled.Touched()) > 0 {
			t.Fatalf("order made a difference: %+v", shuffled)
		}
	})
}
