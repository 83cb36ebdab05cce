package generate

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
	"github.com/sitemapctl/sitemapctl/internal/write/translations"
)

// languages gathers which pages are translations of each other.
type languages struct {
	// sets is nil until a row has language columns.
	sets     *translations.Sets
	versions []entry.Alternate
	// codeOf remembers the valid cells of the language column.
	codeOf map[string]string
	// unsure are the rows that name translations and not their own language, which another row may give.
	unsure []unsureRow
	// withoutLanguage counts the pages whose language no row gave.
	withoutLanguage int
}

type unsureRow struct {
	loc   string
	place source.Place
}

// languageNames are those that shops export in place of a code, in the form that table.Fold gives.
var languageNames = map[string]string{
	"es": "espanol castellano spanish", "en": "english ingles", "fr": "francais frances french", "de": "deutsch aleman german",
	"it": "italiano italian", "pt": "portugues portuguese", "ca": "catala catalan", "gl": "galego gallego galician",
	"eu": "euskara euskera basque", "nl": "nederlands neerlandes holandes dutch", "pl": "polski polaco polish", "ru": "ruso russian",
}

// readLanguage gives the hreflang code that a cell stands for.
func readLanguage(cell string) (string, bool) {
	name, _, _ := strings.Cut(cell, "(") // PrestaShop writes "Español (Spanish)".
	for code, names := range languageNames {
		if slices.Contains(strings.Fields(names), table.Fold(name)) {
			return code, true
		}
	}
	return checks.MendHreflang(cell)
}

func (l *languages) cachedLanguage(cell string) (string, bool) {
	if code, known := l.codeOf[cell]; known {
		return code, true
	}
	cell = strings.Clone(cell)
	code, ok := readLanguage(cell)
	if ok && len(l.codeOf) < translations.MaxVersions {
		l.codeOf[cell] = code
	}
	return code, ok
}

// joinsLanguages is false if the row's hreflang links, if it has any, are to be written as they are.
func (g *generator) joinsLanguages(row *source.Row) bool {
	return g.Format == publish.XML && (row.HasLanguageColumns || g.DefaultLanguage != "")
}

// isTranslationElsewhere is true of a row for another language's site or folder, which has a sitemap of its own.
// The same site under another scheme or with "www." is a mistake.
func (g *generator) isTranslationElsewhere(row *source.Row) bool {
	isMistake := g.page.Origin != g.tidier.Origin && weburl.SameSite(g.page.Origin, g.tidier.Origin)
	return row.HasLanguageColumns && g.joinsLanguages(row) && !g.Source.Folder.IsZero() && !isMistake
}

// joinTranslations takes the hreflang links out of a tidy row and into its set. It returns the reason if the row is bad.
func (g *generator) joinTranslations(row *source.Row) words.Message {
	if g.sets == nil {
		g.sets, g.codeOf = translations.New(), map[string]string{}
	}
	g.versions = g.versions[:0]
	row.Extensions = slices.DeleteFunc(row.Extensions, func(tag entry.Element) bool {
		isVersion := tag.IsAlternate()
		if isVersion {
			g.versions = append(g.versions, entry.Alternate{Hreflang: tag.Attr("hreflang"), Href: tag.Attr("href")})
		}
		return isVersion
	})
	if row.Key == "" && len(g.versions) == 0 {
		return words.Message{}
	}
	namesItself := slices.ContainsFunc(g.versions, func(version entry.Alternate) bool {
		return version.Href == row.Loc && (row.Language == "" || version.Hreflang != translations.Default)
	})
	switch {
	case namesItself:
	case row.Language != "":
		code, ok := g.cachedLanguage(row.Language)
		if !ok {
			return words.New("generate.language.invalid", tidy.Value(row.Language))
		}
		g.versions = append(g.versions, entry.Alternate{Hreflang: code, Href: row.Loc})
	case row.Key != "":
		return words.New("generate.language.empty")
	}
	conflict := g.sets.Join(row.Key, row.Loc, g.versions)
	switch {
	case conflict == nil:
	case conflict.TooMany:
		return words.New("generate.language.too-many", words.Number("limit", translations.MaxVersions))
	default:
		return words.New("generate.language.conflict", words.Text("code", conflict.Language), tidy.Value(conflict.First), words.Text("other", tidy.Shown(conflict.Second)))
	}
	if !namesItself && row.Language == "" && g.sets.LacksLanguage(row.Loc) {
		g.unsure = append(g.unsure, unsureRow{strings.Clone(row.Loc), row.Place})
	}
	return words.Message{}
}

// findPagesWithoutLanguage names the pages whose own language no row gave. Such a page cannot have an hreflang link to itself.
func (g *generator) findPagesWithoutLanguage() {
	for _, row := range g.unsure {
		if g.sets.LacksLanguage(row.loc) {
			g.withoutLanguage++
			if g.withoutLanguage <= maxNamed {
				g.problems = append(g.problems, row.place.Problem(words.New("generate.language.own", tidy.Value(row.loc))))
			}
		}
	}
}

// linkTranslations gives each page its whole set.
func (g *generator) linkTranslations() error {
	if g.sets == nil {
		return nil
	}
	defaultCode, err := chooseDefault(g.DefaultLanguage, g.sets.Languages())
	if err != nil {
		return err
	}
	settled := g.sets.Settle(g.set, defaultCode)
	g.noteCount("generate.language.linked", settled.Pages)
	if settled.Pages == 0 {
		g.Note(words.New("generate.language.none"))
	}
	g.noteCount("generate.language.unlisted", settled.Unlisted)
	g.noteCount("generate.language.unlinked", g.withoutLanguage)
	g.noteCount("generate.language.no-default", settled.WithoutDefault)
	g.noteCount("generate.language.one-way-default", settled.OneWayDefaults)
	return g.set.Link(settled.Append)
}

// chooseDefault finds among the codes the one that the user means: "es" is "es-ES" if there is no other Spanish.
func chooseDefault(wanted string, codes []string) (string, error) {
	if wanted == "" {
		return "", nil
	}
	if len(codes) == 0 {
		return "", words.Fail("generate.language.default-alone")
	}
	code, _ := readLanguage(wanted)
	var regional []string
	for _, known := range codes {
		if strings.EqualFold(known, code) {
			return known, nil
		}
		if strings.HasPrefix(known, strings.ToLower(code)+"-") {
			regional = append(regional, known)
		}
	}
	if len(regional) == 1 {
		return regional[0], nil
	}
	return "", words.Fail("generate.language.unknown-default", tidy.Value(wanted), words.Text("codes", strings.Join(codes, ", ")))
}
