package checks

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func (f *fixForecast) fateOfEntry(o *findings.Occurrence) fate {
	p := f.pass
	if p == nil || p.number != o.Entry {
		return f.fateOf(o.Page, parse.NoDoubt)
	}
	// Every entry may have a fault, so the URL is parsed into the pass, where the
	// check of the URL uses it again.
	if e := p.entry; e.IsPlain() && !e.Misspelt && !f.isIndex && (!p.url.IsZero() || f.parser.Parse(e.Tags[0].Text, &p.url) == weburl.None) {
		return fateOfURL(&p.url)
	}
	return f.fateOf(p.entry.Address())
}

// standIn is the origin that is put before a bare path while the site's own is not known.
const standIn weburl.Origin = "https://site.invalid"

func (f *fixForecast) fateOf(loc string, doubt parse.Doubt) fate {
	if doubt == parse.Hollow {
		return fate{kept: true, origin: f.site}
	}
	// Whether fix keeps an unclosed address depends on the rest of the site.
	if doubt != parse.NoDoubt {
		return fate{}
	}
	var u weburl.URL
	problem := f.parser.Parse(loc, &u)
	if f.isIndex {
		_, mended := weburl.Mend(loc, problem, f.address)
		return fate{kept: mended && u.Debris() == weburl.NoDebris}
	}
	if problem != weburl.None {
		loc = weburl.TrimInvisible(loc)
		problem = f.parser.Parse(loc, &u)
	}
	if problem != weburl.None {
		whole, ok := f.base(loc, problem).Complete(loc, problem)
		if !ok || f.parser.Parse(whole, &u) != weburl.None {
			return fate{}
		}
	}
	return fateOfURL(&u)
}

func fateOfURL(u *weburl.URL) fate {
	if u.Debris() != weburl.NoDebris || u.Traits&weburl.NonASCII != 0 && hasReplacementCharacter(u.Rest) {
		return fate{}
	}
	// Escaping makes a URL up to three times as long.
	if len(u.Raw) > entry.MaxURL/3 && TooLong(u.Strict().Raw) != 0 {
		return fate{}
	}
	if u.Origin == standIn {
		return fate{kept: true}
	}
	return fate{kept: true, origin: u.Origin}
}

func (f *fixForecast) base(loc string, problem weburl.Problem) weburl.Base {
	base := weburl.Base{Origin: cmp.Or(f.site, standIn), Typos: true}
	if !f.address.IsZero() && f.address.Dir() == "/" {
		base.Dir = "/"
	}
	if f.site == "" && (problem == weburl.NoScheme || strings.HasPrefix(loc, "//")) {
		// The site's scheme is not known yet, and is most often this one.
		guess, _ := weburl.Parse("https://" + strings.TrimPrefix(loc, "//"))
		base.Origin = guess.Origin
	}
	return base
}

// hasReplacementCharacter first looks for the character's first byte, which is rare and quick to rule out.
func hasReplacementCharacter(text string) bool {
	const character = string(utf8.RuneError)
	return strings.IndexByte(text, character[0]) >= 0 && strings.Contains(text, character)
}
