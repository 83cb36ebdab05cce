package fetch

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Remap makes the addresses that begin with From be fetched from To.
type Remap struct{ From, To weburl.URL }

// ParseRemap reads the value of --remap: FROM=TO.
func ParseRemap(text string) (Remap, error) {
	fromText, toText, _ := strings.Cut(text, "=")
	from, fromProblem := weburl.Parse(strings.TrimSpace(fromText))
	to, toProblem := weburl.Parse(strings.TrimSpace(toText))
	if fromProblem != weburl.None || toProblem != weburl.None || (from.Traits|to.Traits)&(weburl.Query|weburl.Fragment) != 0 {
		return Remap{}, words.Fail("fetch.bad-remap", words.Text("value", weburl.Redact(text)))
	}
	return Remap{From: from, To: to}, nil
}

// apply moves address from under From to under To.
func (r Remap) apply(address weburl.URL) (weburl.URL, bool) {
	if address.Origin != r.From.Origin {
		return address, false
	}
	rest, found := strings.CutPrefix(weburl.Escape(address.RequestURI()), prefixOf(r.From))
	if !found || rest != "" && rest[0] != '/' && rest[0] != '?' {
		return address, false
	}
	rest = prefixOf(r.To) + rest
	if !strings.HasPrefix(rest, "/") {
		rest = "/" + rest
	}
	return r.To.WithRest(rest), true
}

func prefixOf(u weburl.URL) string { return strings.TrimSuffix(weburl.Escape(u.Path()), "/") }

// route is the way to one address.
type route struct {
	published, actual weburl.URL
	remap             *Remap // nil if the two are the same
}

// routeTo takes the most specific remap, or the last one if several are equally specific.
func routeTo(address weburl.URL, remaps []Remap) route {
	best := route{published: address, actual: address}
	for i, remap := range remaps {
		if moved, ok := remap.apply(address); ok && (best.remap == nil || len(prefixOf(remap.From)) >= len(prefixOf(best.remap.From))) {
			best.actual, best.remap = moved, &remaps[i]
		}
	}
	return best
}

// follow resolves a Location. A preview server that redirects to itself means the published site.
func (r route) follow(location string) (weburl.URL, weburl.Problem) {
	if r.remap != nil {
		if next, problem := r.actual.Resolve(location); problem == weburl.None {
			if published, ok := (Remap{From: r.remap.To, To: r.remap.From}).apply(next); ok {
				return published, weburl.None
			}
		}
	}
	return r.published.Resolve(location)
}
