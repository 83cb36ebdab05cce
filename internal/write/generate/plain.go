package generate

import (
	"cmp"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
)

// PlainLines takes the lines at the start of a list's text that are URLs with nothing to tidy,
// and returns the rest. Most lines of most lists are like that, and making a row of each takes several times as long.
func (g *generator) PlainLines(text string) (rest string, err error) {
	for g.takesRowsAsTheyAre() {
		text = g.cutPlainLines(text)
		if len(g.plainLocs) == 0 {
			break
		}
		g.rows += len(g.plainLocs)
		merged, err := g.set.AddPlain(g.plainLocs)
		if err := cmp.Or(err, g.cancelled()); err != nil {
			return "", err
		}
		g.changed.Add(catalogue.URLDuplicate, merged)
	}
	return text, nil
}

// cutPlainLines moves one batch of lines into plainLocs.
func (g *generator) cutPlainLines(text string) (rest string) {
	const batchSize = 64
	g.plainLocs = g.plainLocs[:0]
	for len(g.plainLocs) < batchSize {
		loc, after, isPlain := g.tidier.CutPlainLine(text)
		if !isPlain {
			break
		}
		g.plainLocs = append(g.plainLocs, loc)
		text = after
	}
	return text
}

// takesRowsAsTheyAre is false if a row must wait, or if an option has more to do with each row than to write it.
func (g *generator) takesRowsAsTheyAre() bool {
	return g.tidier.Origin != "" && g.held == nil && g.Format == publish.XML && len(g.Include)+len(g.Exclude) == 0 &&
		g.SplitBy == "" && g.DefaultLanguage == "" && g.Template == nil && g.state == nil
}
