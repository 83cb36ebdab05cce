package checks

import (
	"path"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxOrigins bounds the origins that are counted apart.
const maxOrigins = 1000

// locationCheck judges each URL against where the sitemap is published.
type locationCheck struct {
	*pass
	scopes []scope
	// The rest is what is known of the last URL's origin.
	origin weburl.Origin
	// dirs are the directories at the origin that the sitemap covers.
	dirs          []string
	namedInRobots bool
	isDev         bool
	robots        *robots.File
	gate          robotsGate
	count         *int

	origins map[weburl.Origin]*int // The origins are counted only if the sitemap's own address is unknown.
	outside findings.Record
	// cover is the deepest directory that holds the sitemap and every URL outside it.
	cover scope
}

// scope is what a sitemap at some address may list.
type scope struct {
	origin weburl.Origin
	dir    string
	name   string
}

func newLocationCheck(p *pass) locationCheck {
	c := locationCheck{pass: p}
	for _, address := range p.file.Addresses() {
		c.scopes = append(c.scopes, scope{address.Origin, address.Dir(), path.Base(address.Path())})
	}
	return c
}

func (c *locationCheck) enterOrigin() {
	origin := c.url.Origin
	c.origin, c.dirs, c.count = origin, c.dirs[:0], nil
	for _, s := range c.scopes {
		if s.origin == origin {
			c.dirs = append(c.dirs, s.dir)
		}
	}
	c.namedInRobots = c.file.IsNamedInRobots(origin)
	c.isDev = weburl.IsDevHost(origin.Host())
	c.robots = rulesOf(c.file.RobotsOf(origin))
	c.gate = newRobotsGate(c.file.RobotsOf(origin), c.policy.Engines&^catalogue.Protocol)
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

// checkLocation judges a valid URL against where the sitemap is.
func (c *locationCheck) checkLocation(loc *parse.Tag) {
	if c.url.Origin != c.origin {
		c.enterOrigin()
	}
	if c.count != nil {
		*c.count++
	}
	// An address that was taken from the files themselves cannot show that they name the wrong host.
	if c.isDev && (len(c.scopes) == 0 || c.file.Inferred && len(c.dirs) > 0) {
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
	if c.url.Traits&weburl.Query != 0 {
		c.checkCleanParam(loc)
	}
	if l := &c.summary.listing; !c.home.IsZero() && (!l.underHome || !l.onPublicHost) {
		l.note(&c.url, &c.home, c.isDev)
	}
}

func (c *locationCheck) inScope() bool {
	clean := c.url.CleanPath()
	for _, dir := range c.dirs {
		if strings.HasPrefix(clean, dir) {
			return true
		}
	}
	return false
}

func (c *locationCheck) checkOutside(loc *parse.Tag) {
	o := c.at(catalogue.URLOutsideLocation, "above", loc.TextSpan, loc.Text)
	if c.namedInRobots {
		o.Cause, o.Exempt = "named-in-robots", ^catalogue.Yandex
	}
	if record := c.addQuoted(o); record.IsFirst() && !c.outside.IsFirst() {
		c.outside = record.With(words.Text("dir", c.dirs[0]))
		c.cover = scope{c.origin, c.dirs[0], c.scopes[0].name}
	} else {
		record.With(words.Text("dir", c.dirs[0]), words.Text("address", c.freeAddress(scope{c.origin, "/", c.scopes[0].name})))
	}
	c.cover.dir = weburl.CommonDir(c.cover.dir, c.url.CleanPath())
}

// freeAddress is where the sitemap could move to. If another sitemap is likely to be there,
// as a site's index is above its languages, the name takes in the folder that the file leaves.
func (c *locationCheck) freeAddress(to scope) string {
	address, _ := weburl.Parse(string(to.origin) + to.dir + to.name)
	folder := path.Base(c.scopes[0].dir)
	isTaken := weburl.IsLanguageName(folder)
	for index := c.file.Parent; index != nil; index = index.Parent {
		isTaken = isTaken || index.URL.Key() == address.Key() || path.Base(index.Source) == to.name
	}
	if host := c.file.RobotsOf(to.origin); !isTaken && (host == nil || !host.Named[address.Key()]) {
		return address.Raw
	}
	stem, extension, _ := strings.Cut(to.name, ".")
	return string(to.origin) + to.dir + strings.TrimSuffix(stem+"-"+folder+"."+extension, ".")
}

func (c *locationCheck) checkOtherOrigin(loc *parse.Tag) {
	own := c.scopes[len(c.scopes)-1].origin
	o := c.at(catalogue.URLOtherHost, "host", loc.TextSpan, loc.Text)
	switch host, ownHost := c.origin.Host(), own.Host(); {
	case c.origin.HostPort() == own.HostPort() || c.origin.HostPort() == c.scopes[0].origin.HostPort():
		o.Rule = catalogue.URLOtherScheme
		o.Cause = catalogue.Cause(c.origin.Scheme())
	case c.namedInRobots:
		o.Cause, o.Exempt = "named-in-robots", ^catalogue.Yandex
	case host == ownHost:
		o.Cause = "port"
	case strings.TrimPrefix(host, "www.") == strings.TrimPrefix(ownHost, "www."):
		o.Cause = "www"
	case c.isDev:
		o.Cause = "dev-host"
	}
	c.addQuoted(o).With(words.Text("origin", string(c.origin)), words.Text("own", string(own)))
}

func (c *locationCheck) checkChild(loc *parse.Tag) {
	switch {
	case len(c.scopes) == 0:
	case len(c.dirs) == 0:
		c.flagValue(catalogue.IndexChildElsewhere, "origin", loc).
			With(words.Text("origin", string(c.origin)), words.Text("own", string(c.scopes[0].origin)))
	case !c.inScope():
		o := c.at(catalogue.IndexChildElsewhere, "directory", loc.TextSpan, loc.Text)
		o.Exempt = ^catalogue.Google
		c.addQuoted(o).With(words.Text("dir", c.dirs[0]))
	}
}

func (c *locationCheck) end() {
	if c.outside.IsFirst() {
		c.outside.With(words.Text("address", c.freeAddress(c.cover)))
	}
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
	var parser weburl.Parser
	for logged := range c.log.All() {
		var listed weburl.URL
		if parser.Parse(logged.URL, &listed) == weburl.None && listed.Origin != usual {
			c.Add(logged.occurrence(catalogue.URLMixedOrigins, "origins")).With(words.Text("origin", string(listed.Origin)),
				words.Text("usual", string(usual)), words.Number("origins", len(c.origins)))
		}
	}
}
