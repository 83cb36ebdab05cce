package checks

import (
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
)

const newsLifetime = 48 * time.Hour

func (c *extensionCheck) checkNews(index int) {
	news := &c.entry.Tags[index]
	if !c.isRoot(catalogue.NewsInvalid, news) {
		return
	}
	c.stories++
	if c.stories > 1 {
		c.flagRepeatedField(catalogue.NewsInvalid, news)
	} else {
		c.newsEntries++
		if c.newsEntries == entry.MaxNews+1 {
			c.tooMuchNews = c.flagTag(catalogue.NewsTooMany, "count", news)
		}
	}
	c.checkNewsFields(index, "publication", "publication_date", "title")
}

// checkNewsFields judges the tags in Tags[parent], which must hold each of required once.
func (c *extensionCheck) checkNewsFields(parent int, required ...string) {
	found := 0
	for i, tag := range c.within(parent) {
		field := slices.Index(required, tag.Name.Local)
		switch {
		case field < 0 && slices.Contains([]string{"access", "genres", "keywords", "stock_tickers"}, tag.Name.Local):
			c.flagRetired(tag)
		case field < 0:
			c.flagUnknownField(catalogue.NewsInvalid, tag, slices.Clone(required))
		case found&(1<<field) != 0:
			c.flagRepeatedField(catalogue.NewsInvalid, tag)
		case tag.Name.Local == "publication":
			c.checkNewsFields(i, "name", "language")
		default:
			c.checkNewsValue(tag)
		}
		if field >= 0 {
			found |= 1 << field
		}
	}
	for field, name := range required {
		if found&(1<<field) == 0 {
			c.flagMissingField(catalogue.NewsInvalid, name, &c.entry.Tags[parent])
		}
	}
}

func (c *extensionCheck) checkNewsValue(tag *parse.Tag) {
	switch {
	case tag.Text == "":
		c.flagFieldValue(catalogue.NewsInvalid, "empty", tag)
	case tag.Name.Local == "language" && !isNewsLanguage(strings.ToLower(tag.Text)):
		c.flagFieldValue(catalogue.NewsInvalid, "code", tag)
	case tag.Name.Local == "publication_date":
		published, problem := date.ParseW3C(tag.Text)
		lifetime := newsLifetime
		if published.Precision == date.Day {
			lifetime += 24 * time.Hour // The article may be from the last minute of that day.
		}
		if problem != date.None || published.Precision == date.Year || published.Precision == date.Month {
			c.flagFieldValue(catalogue.NewsInvalid, "date", tag)
		} else if c.policy.Now.Sub(published.Time()) > lifetime {
			c.flagValue(catalogue.NewsStale, "old", tag)
		}
	}
}
