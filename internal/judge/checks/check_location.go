package checks

import (
	"path"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxOrigins bounds the origins that are counted apart.
const maxOrigins = 1000

type placeState struct {
	scopes []scope
	// The rest is what is known of the last URL's origin.
	origin weburl.Origin
	// dirs are the directories at the origin that the sitemap covers.
	dirs    []string
	vouched bool
	isDev   bool
	gate    gate
	count   *int

	origins map[weburl.Origin]*int // counted where the location is unknown
	outside Added
	// cover is the deepest directory that holds the sitemap and every URL outside it.
	cover scope
}

// scope is what a sitemap at some address may list.
type scope struct {
	origin weburl.Origin
	dir    string
	name   string
}

func (c *checker) startPlace() {
	for _, address := range c.File.Addresses() {
		c.scopes = append(c.scopes, scope{address.Origin, address.Dir(), path.Base(address.Path())})
	}
}

func (c *checker) enterOrigin() {
	origin := c.url.Origin
	c.origin, c.dirs, c.count = origin, c.dirs[:0], nil
	for _, s := range c.scopes {
		if s.origin == origin {
			c.dirs = append(c.dirs, s.dir)
		}
	}
	c.vouched, c.isDev = c.File.Vouched(origin), isDevHost(origin.Host())
	c.gate = newGate(c.File.RobotsOf(origin), c.policy.Engines&^catalogue.Protocol)
	if len(c.scopes) > 0 || c.isIndex() {
		return
	}
	c.count = c.origins[origin]
	if c.count == nil && len(c.origins) < maxOrigins {
		c.count = new(int)
		if c.origins == nil {
			c.origins = map[weburl.Origin]*int{}
		}
		c.origins[origin] = c.count
	}
}

func isDevHost(host string) bool {
	return weburl.IsPrivateHost(host) || strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".test")
}

// checkPlace judges a valid URL against where the sitemap is.
func (c *checker) checkPlace(loc *parse.Tag) {
	if c.url.Origin != c.origin {
		c.enterOrigin()
	}
	if c.count != nil {
		*c.count++
	}
	// An address that was taken from the files themselves cannot show that they name the wrong host.
	if c.isDev && (len(c.scopes) == 0 || c.File.Inferred && len(c.dirs) > 0) {
		c.flagValue(catalogue.URLDevHost, "dev-host", loc).With(words.Text("host", c.origin.HostPort()))
	}
	switch {
	case c.isIndex():
		c.checkChild(loc)
		return
	case len(c.scopes) == 0:
	case len(c.dirs) == 0:
		c.checkOtherOrigin(loc)
	case c.dirs[0] != "/" && !c.inScope():
		c.checkOutside(loc)
	}
	if len(c.gate) > 0 {
		c.checkURLBlocked(loc.TextSpan)
	}
}

func (c *checker) inScope() bool {
	clean := c.url.CleanPath()
	for _, dir := range c.dirs {
		if strings.HasPrefix(clean, dir) {
			return true
		}
	}
	return false
}

func (c *checker) checkOutside(loc *parse.Tag) {
	hit := c.at(catalogue.URLOutsideLocation, "above", loc.TextSpan, loc.Text)
	if c.vouched {
		hit.Cause, hit.Spares = "named-in-robots", ^catalogue.Yandex
	}
	if added := c.raise(hit); added.finding != nil && c.outside.finding == nil {
		c.outside = added.With(words.Text("dir", c.dirs[0]))
		c.cover = scope{c.origin, c.dirs[0], c.scopes[0].name}
	} else {
		added.With(words.Text("dir", c.dirs[0]), words.Text("address", string(c.origin)+"/"+c.scopes[0].name))
	}
	c.cover.dir = weburl.CommonDir(c.cover.dir, c.url.CleanPath())
}

func (c *checker) checkOtherOrigin(loc *parse.Tag) {
	own := c.scopes[len(c.scopes)-1].origin
	hit := c.at(catalogue.URLOtherHost, "host", loc.TextSpan, loc.Text)
	switch host, ownHost := c.origin.Host(), own.Host(); {
	case c.origin.HostPort() == own.HostPort() || c.origin.HostPort() == c.scopes[0].origin.HostPort():
		hit.Rule, hit.Cause = catalogue.URLOtherScheme, c.origin.Scheme()
	case c.vouched:
		hit.Cause, hit.Spares = "named-in-robots", ^catalogue.Yandex
	case host == ownHost:
		hit.Cause = "port"
	case strings.TrimPrefix(host, "www.") == strings.TrimPrefix(ownHost, "www."):
		hit.Cause = "www"
	case c.isDev:
		hit.Cause = "dev-host"
	}
	c.raise(hit).With(words.Text("origin", string(c.origin)), words.Text("own", string(own)))
}

func (c *checker) checkChild(loc *parse.Tag) {
	switch {
	case len(c.scopes) == 0:
	case len(c.dirs) == 0:
		c.flagValue(catalogue.IndexChildElsewhere, "origin", loc).
			With(words.Text("origin", string(c.origin)), words.Text("own", string(c.scopes[0].origin)))
	case !c.inScope():
		hit := c.at(catalogue.IndexChildElsewhere, "directory", loc.TextSpan, loc.Text)
		hit.Spares = ^catalogue.Google
		c.raise(hit).With(words.Text("dir", c.dirs[0]))
	}
	address := c.url
	address.Raw = strings.Clone(address.Raw)
	address.Rest = address.Raw[len(address.Raw)-len(address.Rest):]
	c.addChild(walk.Child{URL: address}, loc)
}

func (c *checker) endPlace() {
	c.outside.With(words.Text("address", string(c.cover.origin)+c.cover.dir+c.cover.name))
	if len(c.origins) < 2 {
		return
	}
	var usual weburl.Origin
	most := 0
	for origin, count := range c.origins {
		if *count > most || *count == most && origin < usual {
			usual, most = origin, *count
		}
	}
	for listing := range c.Log.All() {
		if c.urls.Parse(listing.URL, &c.url) == weburl.None && c.url.Origin != usual {
			c.Add(listing.Hit(catalogue.URLMixedOrigins, "origins")).With(words.Text("origin", string(c.url.Origin)),
				words.Text("usual", string(usual)), words.Number("origins", len(c.origins)))
		}
	}
}
