package generate

import (
	"errors"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// Row takes a row of the source.
func (g *generator) Row(row *source.Row) error {
	const often = 4096
	g.rows++
	if g.rows%often == 0 && g.cancelled() != nil {
		return g.cancelled()
	}
	if row.Fault.Key != "" {
		g.bad(row.Place, row.Fault)
		return nil
	}
	if g.mustWait(row) {
		return g.hold(row)
	}
	return g.add(row, g.target)
}

func (g *generator) add(row *source.Row, target string) error {
	if fault := g.tidier.Loc(row.Loc, &g.page); fault != nil {
		g.bad(row.Place, fault.Why)
		return nil
	}
	if g.tidier.Origin == "" {
		g.publishAt(g.page.WithRest("/"))
	}
	if !g.isChosen(&g.page) {
		g.Omit(source.Excluded)
		return nil
	}
	isOutside := g.page.Origin != g.tidier.Origin || len(g.tidier.Dir) > 1 && !strings.HasPrefix(g.page.CleanPath(), g.tidier.Dir)
	if isOutside && !g.isTranslationElsewhere(row) {
		g.bad(row.Place, words.New("generate.outside", tidy.Value(row.Loc), words.Text("folder", g.Publish.URL)))
		return nil
	}
	switch fault := g.tidyValues(row); {
	case fault.Key != "":
		g.bad(row.Place, fault)
		return nil
	case isOutside:
		g.Omit(source.Elsewhere)
		return nil
	}
	if row.HasLanguageColumns {
		// A path is allowed in the hreflang columns, so completing it is no correction.
		g.tidier.Mended = slices.DeleteFunc(g.tidier.Mended, func(rule *catalogue.Rule) bool { return rule == catalogue.HreflangInvalid })
	}
	g.countChanges(&g.tidier)
	g.countConflicts(row.Conflicts)
	return g.store(row, target)
}

// tidyValues returns the reason if the row is bad.
func (g *generator) tidyValues(row *source.Row) words.Message {
	g.dropUnsupported(row, g.Format)
	g.tidier.Values(&row.Entry, &g.page)
	if at := slices.IndexFunc(g.tidier.LeftOut, func(f tidy.Fault) bool { return !f.IsImpossibleDate() }); at >= 0 {
		return g.tidier.LeftOut[at].Why
	}
	if g.joinsLanguages(row) {
		return g.joinTranslations(row)
	}
	return words.Message{}
}

func (g *generator) store(row *source.Row, target string) error {
	position, merged, err := g.set.Add(&row.Entry)
	if err != nil {
		if errors.Is(err, publish.ErrTooLarge) {
			g.bad(row.Place, words.New("publish.entry-too-large"))
			return nil
		}
		return err
	}
	if g.state != nil {
		g.addDigest(position, row.Digest)
	}
	switch {
	case merged:
		g.changed.Add(catalogue.URLDuplicate, 1)
		if g.Template != nil && len(g.sameAddress) < maxSameAddress {
			g.sameAddress = append(g.sameAddress, row.Place.Problem(words.New("generate.template.same-address", tidy.Value(row.Loc))))
		}
	case g.SplitBy != "":
		return g.placeInSection(row, target)
	}
	return nil
}

// isChosen applies --include and --exclude.
func (g *generator) isChosen(u *weburl.URL) bool {
	return (len(g.Include) == 0 || matches(g.Include, u)) && !matches(g.Exclude, u)
}

func matches(globs []weburl.Glob, u *weburl.URL) bool {
	return slices.ContainsFunc(globs, func(glob weburl.Glob) bool { return glob.Match(u.Path()) })
}
