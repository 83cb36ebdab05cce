package coverageview

import (
	"time"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/report"
)

type pageJSON struct {
	URL         string `json:"url"`
	Listed      bool   `json:"listed"`
	Sitemap     string `json:"sitemap,omitempty"`
	ListedAs    string `json:"listed_as,omitempty"`
	LastMod     string `json:"lastmod,omitempty"`
	Clicks      *int   `json:"clicks,omitempty"`
	Impressions *int   `json:"impressions,omitempty"`
	indexingJSON
	// Indexing has what each engine says, since they may differ.
	Indexing map[report.Engine]indexingJSON `json:"indexing,omitempty"`
	Crawls   struct {
		Google crawlJSON `json:"google,omitzero"`
		Bing   crawlJSON `json:"bing,omitzero"`
		Yandex crawlJSON `json:"yandex,omitzero"`
	} `json:"crawls"`
}

type indexingJSON struct {
	Indexed *bool  `json:"indexed,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Warning string `json:"warning,omitempty"`
}

type crawlJSON struct {
	Hits         int       `json:"hits"`
	Last         time.Time `json:"last"`
	Status       int       `json:"status"`
	ChangedSince bool      `json:"changed_since,omitempty"`
}

func (v view) pageJSON(page *coverage.Page) *pageJSON {
	j := &pageJSON{URL: page.URL, Listed: page.Listed, LastMod: page.LastMod}
	if page.Listed {
		j.Sitemap = v.Files[page.File]
	}
	j.Crawls.Google = newCrawlJSON(page, accesslog.Google)
	j.Crawls.Bing = newCrawlJSON(page, accesslog.Bing)
	j.Crawls.Yandex = newCrawlJSON(page, accesslog.Yandex)
	if page.Console != nil {
		j.ListedAs = page.Console.ListedAs
	}
	if page.Console != nil && page.Console.HasClicks {
		j.Clicks = &page.Console.Clicks
		j.Impressions = &page.Console.Impressions
	}
	if word := page.Indexing(); word != nil {
		j.indexingJSON = indexingJSON{new(word.IsIndexed()), word.Reason, word.Warning}
		j.Indexing = map[report.Engine]indexingJSON{}
		for _, word := range page.Console.Indexing {
			j.Indexing[word.Engine] = indexingJSON{new(word.IsIndexed()), word.Reason, word.Warning}
		}
	}
	return j
}

func newCrawlJSON(page *coverage.Page, engine accesslog.Engine) crawlJSON {
	crawl := page.Crawls[engine]
	return crawlJSON{crawl.Hits(), crawl.Last(), crawl.Status(), page.ChangedSinceCrawl(engine)}
}
