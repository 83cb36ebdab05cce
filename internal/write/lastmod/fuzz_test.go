package lastmod

import (
	"slices"
	"strings"
	"testing"
)

// A state that is accepted survives being saved, and is refused once it has lost its last page.
func FuzzParse(f *testing.F) {
	f.Add("# sitemapctl state 1\n/about/\t6c62272e07bb0142\t-\n/chairs/\taf63bd4c8601b7df\t2026-03-05\nend 2\n")
	f.Fuzz(func(t *testing.T, file string) {
		pages, err := parse(file)
		if err != nil || len(pages) == 0 {
			return
		}
		saved := string((&State{now: slices.Clone(pages)}).content())
		if again, err := parse(saved); err != nil || !slices.Equal(again, pages) {
			t.Errorf("%v, saved as %q, gives %v (%v)", pages, saved, again, err)
		}
		lines := slices.Delete(strings.Split(file, "\n"), len(pages), len(pages)+1)
		if _, err := parse(strings.Join(lines, "\n")); err == nil {
			t.Errorf("%q is accepted without its last page", file)
		}
	})
}
