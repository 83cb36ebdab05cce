package coverage

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/export"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func readExports(ctx context.Context, inputs []Input) ([]export.Export, error) {
	var all []export.Export
	for _, input := range inputs {
		tables, err := readExport(ctx, input)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, cannotRead(input.Name, err)
		}
		all = append(all, tables...)
	}
	return all, nil
}

func readExport(ctx context.Context, input Input) ([]export.Export, error) {
	if input.Reader == nil {
		if info, err := os.Stat(input.Name); err == nil && info.IsDir() {
			return export.ReadFolder(input.Name, os.DirFS(input.Name))
		}
	}
	content, done, err := input.open(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	return export.Read(input.Name, content)
}

func (s *site) joinExports(tables []export.Export, result *Result) {
	overlap := false
	for i, table := range tables {
		summary := Export{Source: table.Source, Engine: table.Engine, Kind: table.Kind, Rows: table.Rows, Clicks: table.Clicks, Capped: table.Capped}
		// A download and its unpacked copy often lie side by side.
		original := slices.IndexFunc(tables[:i], func(other export.Export) bool { return isCopy(table, other) })
		var others otherHosts
		// elsewhere counts the rows under an origin that is the site's and that the target does not use.
		var elsewhere int
		var firstElsewhere weburl.Origin
		for _, page := range table.Pages {
			// An address with or without "www." that earns clicks is the site's own, and worth knowing of.
			if !slices.ContainsFunc(s.origins, func(o weburl.Origin) bool { return weburl.SameSite(o, page.URL.Origin) }) {
				others.add(page.URL.Origin.Host(), 1)
				continue
			}
			summary.OfSite++
			if !slices.Contains(s.origins, page.URL.Origin) {
				elsewhere++
				firstElsewhere = cmp.Or(firstElsewhere, page.URL.Origin)
			}
			if original < 0 {
				overlap = s.joinRow(table, page) || overlap
			}
		}
		result.Exports = append(result.Exports, summary)
		remarks := slices.Clip(table.Remarks)
		if elsewhere > 0 {
			remarks = append(remarks, words.New("coverage.remark.export-other-address", words.Count(elsewhere),
				words.Text("theirs", string(firstElsewhere)), words.Text("ours", string(s.origins[0]))))
		}
		switch hosts := words.Text("hosts", others.commonest()); {
		case original >= 0:
			remarks = []words.Message{words.New("coverage.remark.export-copy", words.Text("original", tables[original].Source))}
		case others.total > 0 && summary.OfSite == 0:
			remarks = append(remarks, words.New("coverage.remark.export-other-site", words.Text("site", result.Site), hosts))
		case others.total > 0:
			remarks = append(remarks, words.New("coverage.remark.export-other-hosts", words.Count(others.total), hosts))
		}
		for _, remark := range remarks {
			result.remark(words.New("coverage.remark.of-source", words.Text("source", table.Source), words.Nested("remark", remark)))
		}
	}
	if overlap {
		result.remark(words.New("coverage.remark.clicks-added"))
	}
}

func isCopy(a, b export.Export) bool {
	return a.HasClicks && b.HasClicks && slices.EqualFunc(a.Pages, b.Pages, func(x, y export.Page) bool {
		return x.URL.Key() == y.URL.Key() && x.Clicks == y.Clicks && x.Impressions == y.Impressions
	})
}

// joinRow reports whether an earlier table had clicks for the page too.
func (s *site) joinRow(table export.Export, row export.Page) (hadClicks bool) {
	at := s.findOrAdd(row.URL.Key())
	page := &s.pages[at]
	if page.Console == nil {
		page.Console = &Console{}
		if !page.Listed {
			page.Console.ListedAs = s.listedAs(row.URL)
		}
	}
	console := page.Console
	hadClicks = table.HasClicks && console.HasClicks
	console.HasClicks = console.HasClicks || table.HasClicks
	console.Clicks += row.Clicks
	console.Impressions += row.Impressions
	if row.Indexing != export.Unknown {
		console.noteIndexing(table.Engine, row)
	}
	return hadClicks
}

// listedAs is the value of [Console.ListedAs].
func (s *site) listedAs(address weburl.URL) string {
	path, query, hasQuery := strings.Cut(strings.TrimPrefix(address.Key(), string(address.Origin)), "?")
	if hasQuery {
		query = "?" + query
	}
	for _, origin := range s.origins {
		if !weburl.SameSite(origin, address.Origin) {
			continue
		}
		for _, spelling := range [...]string{path, path + "/", strings.TrimSuffix(path, "/")} {
			if at, listed := s.findListed(string(origin) + spelling + query); listed {
				return s.pages[at].URL
			}
		}
	}
	return ""
}

// noteIndexing records whether a page is indexed. If one engine's tables disagree, the row with the
// later crawl wins. If neither is later, the row that says "not indexed" wins.
func (c *Console) noteIndexing(engine report.Engine, row export.Page) {
	at := slices.IndexFunc(c.Indexing, func(known Indexing) bool { return known.Engine == engine })
	if at < 0 {
		c.Indexing = append(c.Indexing, Indexing{engine, row})
		return
	}
	known := &c.Indexing[at]
	if order := row.LastCrawl.Compare(known.LastCrawl); order > 0 || order == 0 && known.IsIndexed() {
		known.Page = row
	}
}
