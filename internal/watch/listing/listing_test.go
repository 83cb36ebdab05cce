package listing_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/watch/listing"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// builderOf takes files written as "name:pages", with a letter for each page. The file "feed" has temporary ones.
func builderOf(files string) *listing.Builder {
	var b listing.Builder
	for file := range strings.FieldsSeq(files) {
		name, pages, _ := strings.Cut(file, ":")
		for page := range strings.SplitSeq(pages, "") {
			b.Add(name, page, name == "feed")
		}
	}
	return &b
}

func letters(set *inventory.URLSet) string { return strings.Join(slices.Collect(set.Keys()), "") }

func TestRunsAreComparedFileByFile(t *testing.T) {
	type run struct{ files, kept, want string }
	for name, runs := range map[string][]run{
		"unchanged":         {{"x:ab y:c", "", "+abc - 0>3"}, {"x:ab y:c", "", "+ - 3>3"}},
		"moved and doubled": {{"x:ab y:c", "", "+abc - 0>3"}, {"z:cba y:a", "", "+ - 3>3"}},
		"beside an unread file": {
			{"x:ab y:cd", "", "+abcd - 0>4"}, {"x:ae", "y", "+e -b 4>4"}, {"x:ae", "y", "+ - 4>4"}, {"x:ae y:c", "", "+ -d 4>3"},
		},
		"also in an unread file": {{"x:ab y:b", "", "+ab - 0>2"}, {"x:ab", "y", "+ - 2>2"}, {"x:a", "y", "+ - 2>2"}},
		"read in part":           {{"x:abc", "", "+abc - 0>3"}, {"x:d", "x", "+d - 3>4"}, {"x:da", "", "+ -bc 4>2"}},
		"emptied":                {{"x:ab", "", "+ab - 0>2"}, {"", "", "+ -ab 2>0"}, {"x:a", "", "+a - 0>1"}},
		"a feed":                 {{"x:a feed:bc", "", "+abc - 0>1"}, {"x:a feed:cd", "", "+d -b 1>1"}},
	} {
		var stored []byte
		for i, run := range runs {
			c, err := builderOf(run.files).Compare(stored, map[string]bool{run.kept: true})
			if got := fmt.Sprintf("+%s -%s %d>%d", letters(c.Added), letters(c.Removed), c.Before, c.Now); got != run.want || err != nil {
				t.Errorf("%s, run %d: got %q and %v, want %q", name, i, got, err, run.want)
			}
			stored = c.Stored(false, false)
		}
	}
}

func TestLostURLsAreWaitedForUntilTheyReturn(t *testing.T) {
	dropped, _ := builderOf("x:a").Compare(builderOf("x:abcd y:d").Stored(), nil)
	later, _ := builderOf("x:bz").Compare(dropped.Stored(false, true), nil)
	missing, err := listing.Missing(later.Stored(true, false))
	if dropped.Lost != 3 || later.Missing != 2 || later.Before != 1 || letters(later.Added) != "bz" || letters(missing) != "cd" || err != nil {
		t.Errorf("lost %d, then %+v, missing %q, %v", dropped.Lost, later, letters(missing), err)
	}
}

func TestAVeryLongURLIsKeptWhole(t *testing.T) {
	var b listing.Builder
	long := strings.Repeat("a", 200_000)
	b.Add("x", long, false)
	if c, err := builderOf("").Compare(b.Stored(), nil); err != nil || letters(c.Removed) != long {
		t.Errorf("removed %d bytes, %v", len(letters(c.Removed)), err)
	}
}

func TestDamageIsNeverTakenForAChange(t *testing.T) {
	sound := builderOf("x:abcdefgh y:ijk").Stored()
	for at := range sound {
		damaged := slices.Clone(sound)
		damaged[at] ^= 0x55
		c, err := builderOf("x:abcdefgh y:ijk").Compare(damaged, nil)
		if !errors.Is(err, model.ErrDamaged) && (err != nil || c.Added.Len()+c.Removed.Len() > 0) {
			t.Errorf("byte %d: %+v, %v", at, c, err)
		}
	}
}
