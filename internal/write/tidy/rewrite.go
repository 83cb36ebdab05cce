package tidy

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Rewrite moves every address under one prefix to another.
type Rewrite struct{ from, to weburl.URL }

// ParseRewrite reads "FROM=TO", two URLs without a query.
func ParseRewrite(text string) (Rewrite, error) {
	fromText, toText, _ := strings.Cut(text, "=")
	from, fromProblem := weburl.Parse(fromText)
	to, toProblem := weburl.Parse(toText)
	if fromProblem != weburl.None || toProblem != weburl.None || (from.Traits|to.Traits)&(weburl.Query|weburl.Fragment) != 0 {
		return Rewrite{}, words.Fail("tidy.bad-rewrite", words.Text("value", text))
	}
	return Rewrite{from, to}, nil
}

// Rewritten is u after the first rewrite that fits it.
func Rewritten(u weburl.URL, rewrites []Rewrite) (weburl.URL, bool) {
	for _, r := range rewrites {
		if u.Origin != r.from.Origin {
			continue
		}
		rest, prefix := u.Rest, strings.TrimSuffix(r.from.CleanPath(), "/")
		if !strings.HasPrefix(rest, prefix) {
			rest = weburl.Normalize(rest)
		}
		if rest, found := strings.CutPrefix(rest, prefix); found && (rest == "" || strings.IndexByte("/?#", rest[0]) >= 0) {
			return withRest(&r.to, strings.TrimSuffix(r.to.CleanPath(), "/")+rest), true
		}
	}
	return u, false
}

func (t *Tidier) rewrite(u *weburl.URL) {
	before := u.Origin
	moved, fits := Rewritten(*u, t.Rewrites)
	*u = moved
	t.HasRewritten = t.HasRewritten || fits
	if u.Origin != before {
		t.mended(OriginRule(before, u.Origin))
	}
}

// OriginRule is the rule that a URL of one origin breaks in a sitemap of another.
func OriginRule(a, b weburl.Origin) *catalogue.Rule {
	if a.HostPort() == b.HostPort() {
		return catalogue.URLOtherScheme
	}
	return catalogue.URLOtherHost
}
