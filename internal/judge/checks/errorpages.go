package checks

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// maxSuspects bounds the URLs of a file that wait to be judged by their neighbours.
const maxSuspects = 1000

// errorPageCheck finds the error pages and application shells that a file lists.
type errorPageCheck struct {
	*pass
	// tops are the paths at which the site may begin: the root, and the sitemap's own folder.
	tops     []string
	suspects []suspect
}

func newErrorPageCheck(p *pass) errorPageCheck {
	return errorPageCheck{pass: p, tops: slices.Compact([]string{"/", p.file.URL.Dir()})}
}

// suspect is a URL with the name of an error page. It is an ordinary page if the file lists other numbers beside it.
type suspect struct {
	occurrence findings.Occurrence
	// top is the path of the site's top folder, and name is the rest of the URL's path.
	top, name string
}

func (c *errorPageCheck) checkName(loc *parse.Tag) {
	if c.url.Traits&weburl.Query != 0 || c.isIndex() || len(c.suspects) == maxSuspects {
		return
	}
	for _, top := range c.tops {
		if len(c.url.Rest) < len(top) || !mayNameErrorPage(c.url.Rest[len(top):]) || !strings.HasPrefix(c.url.Rest, top) {
			continue
		}
		name := strings.TrimPrefix(c.url.Path(), top)
		dir, _, _ := page.SplitName(name)
		if page.IsTopFolder(dir) && (page.Site{Has: func(string) bool { return false }}).IsErrorPage(name) {
			o := *c.at(catalogue.URLNotAPage, "name", loc.TextSpan, strings.Clone(loc.Text))
			o.Page = o.Value
			c.suspects = append(c.suspects, suspect{o, top, strings.Clone(name)})
			return
		}
	}
}

// mayNameErrorPage spares nearly all URLs a closer look, by the first letters at the top of the path or one folder down.
func mayNameErrorPage(name string) bool {
	return beginsAsErrorPage(name) || beginsAsErrorPage(name[strings.IndexByte(name, '/')+1:])
}

// beginsAsErrorPage knows the beginnings of the names in [page.Site.IsErrorPage].
func beginsAsErrorPage(name string) bool {
	if len(name) < len("404") {
		return false
	}
	first, second := name[0], name[1]
	return first == '_' || first <= '5' && second <= '1' || first == 'o' && second == 'f' || first == 'd' && name[2] == 'v'
}

func (c *errorPageCheck) end() {
	if len(c.suspects) == 0 {
		return
	}
	numbered := c.numberedFolders()
	for _, s := range c.suspects {
		site := page.Site{Has: func(neighbour string) bool {
			dir, _, extension := page.SplitName(neighbour)
			return numbered[s.top+dir+extension]
		}}
		if site.IsErrorPage(s.name) {
			c.Add(&s.occurrence)
		}
	}
}

// numberedFolders has the folder and extension of each listed page whose name is a number, but for the suspects.
func (c *errorPageCheck) numberedFolders() map[string]bool {
	isSuspect := map[int]bool{}
	for _, s := range c.suspects {
		isSuspect[s.occurrence.Entry] = true
	}
	numbered := map[string]bool{}
	var parser weburl.Parser
	for logged := range c.log.All() {
		var listed weburl.URL
		parser.Parse(logged.URL, &listed)
		if dir, stem, extension := page.SplitName(listed.Path()); stem != "" && allDigits(stem) && !isSuspect[logged.Number] {
			numbered[dir+extension] = true
		}
	}
	return numbered
}
