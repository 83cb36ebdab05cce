package generate

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/lastmod"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// contentDates is what --lastmod content needs.
type contentDates struct {
	// state is nil under any other method.
	state *lastmod.State
	// digests has, for each page, the sum of the digests of its rows, by its position in the set.
	digests []uint64
}

// loadState comes before any source is read, so that a damaged file is noticed before a long crawl.
func (g *generator) loadState() (err error) {
	switch byContent := g.Source.Dates == source.ContentDates; {
	case !byContent && g.State == "":
		return nil
	case !byContent:
		return words.Fail("lastmod.needs-content")
	case g.State == "":
		return words.Fail("lastmod.needs-state")
	case g.stateIsSitemap():
		return words.Fail("lastmod.state-is-sitemap")
	}
	g.state, err = lastmod.Load(g.State)
	return err
}

func (g *generator) stateIsSitemap() bool {
	state, _ := filepath.Abs(g.State) // Without a working directory, nothing can be written either.
	dir, _ := filepath.Abs(g.Publish.Dir)
	name := filepath.Base(state)
	isSitemapName := publish.Stem(name) == g.Publish.Name && (strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, "."+string(g.Format)))
	return isSitemapName && filepath.Dir(state) == dir
}

func (c *contentDates) addDigest(position int, digest uint64) {
	if position == len(c.digests) {
		c.digests = append(c.digests, 0)
	}
	c.digests[position] += digest
}

// dateByContent gives each page the day of its last change, unless its source has a later date.
func (g *generator) dateByContent() error {
	today := g.tidier.Now.UTC().Format(time.DateOnly)
	err := g.set.Redate(func(position int, loc, own string) string {
		path := weburl.Normalize(strings.TrimPrefix(loc, string(g.tidier.Origin)))
		day := g.state.Date(path, g.digests[position], today)
		if day == "" || !holdsDates(g.Format) || own != "" && date.Compare(own, day) >= 0 {
			return own
		}
		return day
	})
	const many = 20
	switch s := g.state; {
	case s.IsFirstRun():
		g.Note(words.New("lastmod.first-run", words.Text("path", g.State)))
	case s.Changed+s.New > 0:
		g.Note(words.New("lastmod.dated", words.Number("changed", s.Changed), words.Number("new", s.New)))
		if s.Changed >= many && 10*s.Changed > 9*s.Len() {
			g.Note(words.New("lastmod.most-changed"))
		}
	}
	if g.badRows > 0 || len(g.gaps) > 0 {
		g.state.KeepUnseen()
	}
	return err
}
