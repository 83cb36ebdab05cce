package source

import (
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func TestListReadsAnyTargetListOrTable(t *testing.T) {
	const crawled = "Address,Status Code\n~/a#top,200\n~/b,301\n"
	for _, c := range []struct {
		data, url, want string
		asGenerated     bool
	}{
		{data: "<urlset><url><loc>~/a</loc><lastmod>2024-03-05</lastmod></url></urlset>", want: "~/a 2024-03-05"},
		{data: "/a\n~/b#top\nnothing\n", asGenerated: true, want: "~/a | ~/b#top | nothing"},
		{data: "Ruta;Fecha\n/a;05/03/2024\n/b;25/03/2024\n", url: site, want: "~/a 2024-03-05 | ~/b 2024-03-25"},
		{data: crawled, want: "~/a#top | ~/b | undated"},
		{data: crawled, asGenerated: true, want: "~/a | undated"},
		{data: "/a\n", want: "-:1: “/a” is not a full URL; give the site's address with --url"},
		{data: "url,title\n~/a,A\n,B\n", want: "~/a | undated | -:3: there is no URL"},
		{data: "url,title\n", want: "undated | - lists no pages."},
	} {
		options := ListOptions{Options: inventory.Defaults(), AsGenerated: c.asGenerated}
		options.URL = c.url
		options.Stdin = strings.NewReader(strings.ReplaceAll(c.data, "~", site))
		var got []string
		listing, err := List(t.Context(), "-", options, func(page Listed) { got = append(got, strings.TrimSpace(page.Loc+" "+page.LastMod)) })
		if listing.Undated {
			got = append(got, "undated")
		}
		for _, problem := range listing.Problems {
			got = append(got, problem.In(words.English))
		}
		if told := strings.ReplaceAll(strings.Join(got, " | "), site, "~"); err != nil || told != c.want {
			t.Errorf("%q gave %s, %v\nwant %s", c.data, told, err, c.want)
		}
	}
}
