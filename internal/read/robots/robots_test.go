package robots

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
)

// blockedFor spells the agents that may not fetch uri, by their initials.
func blockedFor(file *File, uri string) string {
	var initials []byte
	for agent := range Self + 1 {
		if _, blocked := file.For(agent).Blocks(uri); blocked {
			initials = append(initials, "AYGBS"[agent])
		}
	}
	return string(initials)
}

func TestEachAgentReadsInItsOwnWay(t *testing.T) {
	const all = "User-agent: *\n"
	padding := strings.Repeat("# padding\n", sizeLimit/10)
	for _, c := range []struct{ name, file, uri, want string }{
		{"no file", "", "/a", ""},
		{"everyone", all + "Disallow: /a", "/a", "AYGBS"},
		{"robots.txt itself", all + "Disallow: /", "/robots.txt", ""},
		{"own group replaces *", all + "Disallow: /\nUser-agent: Googlebot\nAllow: /x", "/a", "AYBS"},
		{"empty own group", all + "Disallow: /\nUser-agent: sitemapctl", "/a", "AYGB"},
		{"another Google robot", "User-agent: Googlebot-Image\nDisallow: /", "/a", ""},
		{"YandexBot before Yandex", "User-agent: Yandex\nDisallow: /\nUser-agent: YandexBot\nDisallow: /b", "/a", ""},
		{"msnbot", "User-agent: msnbot\nDisallow: /", "/a", "B"},
		{"bingbot before msnbot", "User-agent: msnbot\nDisallow: /\nUser-agent: BingBot\nDisallow:", "/a", ""},
		{"a version after the name", "User-agent: Googlebot/2.1\nUser-agent: Yandex/3\nDisallow: /", "/a", "G"},
		{"other lines end no group", "User-agent: bingbot\nCrawl-delay: 5\nSitemap: /s\n\nUser-agent: x\nDisallow: /", "/a", "B"},
		{"a blank line ends a group for Yandex", all + "\nUser-agent: x\nDisallow: /", "/a", "AGBS"},
		{"so does a comment", all + "# others\nUser-agent: x\nDisallow: /", "/a", "AGBS"},
		{"so does any other directive", "User-agent: Yandex\nHost: example.com\nUser-agent: x\nDisallow: /", "/a", ""},
		{"names that stand together", "User-agent: Yandex\nUser-agent: x\n\nDisallow: /", "/a", "Y"},
		{"a name's start", "User-agents: *\nDisallowed: /", "/a", "GS"},
		{"empty Disallow", all + "Disallow:\nDisallow: /", "/a", "AGBS"},
		{"empty Disallow and a longer one", all + "Disallow:\nDisallow: /a", "/a", "AYGBS"},
		{"misspelling", all + "Disalow: /", "/a", "GS"},
		{"no colon", all + "Disallow /", "/a", "GS"},
		{"no leading slash", all + "Disallow: a", "/a", ""},
		{"raw letters", all + "Disallow: /niño", "/ni%c3%b1o", "AGBS"},
		{"encoded letters", all + "Disallow: /ni%C3%B1o", "/niño", "AYGBS"},
		{"encoded unreserved", all + "Disallow: /~joe", "/%7Ejoe", "AYGBS"},
		{"encoded slash", all + "Disallow: /a/b", "/a%2Fb", ""},
		{"encoded star is literal", all + "Disallow: /a%2Ab", "/a*b", "AYGBS"},
		{"encoded star is no wildcard", all + "Disallow: /a%2Ab", "/axb", ""},
		{"dollar within", all + "Disallow: /a$b", "/a$b", "AYGBS"},
		{"index page", all + "Disallow: /\nAllow: /d/index.html", "/d/", "AYBS"},
		{"oversize", all + "Disallow: /a\n" + padding, "/a", "AGBS"},
		{"past the limit", all + padding + "Disallow: /a\n", "/a", ""},
		{"cut by the limit", all + "#" + strings.Repeat("x", sizeLimit-len(all)-13) + "\nDisallow: /private\n", "/a", ""},
	} {
		if got := blockedFor(Parse([]byte(c.file)), c.uri); got != c.want {
			t.Errorf("%s: %s is blocked for %q, want %q", c.name, c.uri, got, c.want)
		}
	}
}

func TestTheDecidingLineIsNamed(t *testing.T) {
	file := Parse([]byte("User-agent: *\r\nDisallow: /\r\r  Disallow:\t/*.xml$ # maps\nAllow: /a"))
	want := Line{Number: 4, Column: 13, Text: "  Disallow:\t/*.xml$ # maps", Value: "/*.xml$"}
	if got, _ := file.For(Google).Blocks("/a.xml"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSitemaps(t *testing.T) {
	got := Parse([]byte("\ufeffsitemap: https://a.example/Ñ.xml\nSitemap:\n# Sitemap: /no\nSITEMAP :/b.txt # pages")).Sitemaps
	want := []Line{
		{Number: 1, Column: 10, Text: "sitemap: https://a.example/Ñ.xml", Value: "https://a.example/Ñ.xml"},
		{Number: 4, Column: 10, Text: "SITEMAP :/b.txt # pages", Value: "/b.txt"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAgentsWithTheSameRulesShareAGroup(t *testing.T) {
	file := Parse([]byte("User-agent: *\nDisallow: /a\nUser-agent: Yandex\nDisallow: /b\nUser-agent: bingbot\nAllow: /"))
	if file.For(Google) != file.For(Anyone) || file.For(Yandex) == file.For(Anyone) || file.For(Bing) != nil {
		t.Errorf("groups are %v", file.groups)
	}
	if blockedFor(nil, "/a") != "" {
		t.Error("a nil file blocks")
	}
}

// shop has the rules of a multilingual shop: hundreds, half of them with a leading wildcard.
func shop() *Group {
	text := "User-agent: *\n"
	for i := range 200 {
		text += fmt.Sprintf("Disallow: /*?filter%d=\nDisallow: /l%d/checkout\n", i, i)
	}
	return Parse([]byte(text)).For(Google)
}

const product = "/en/furniture/tables/12345-solid-oak-dining-table.html"

func TestBlocksAllocatesNothing(t *testing.T) {
	group := shop()
	for _, uri := range []string{product, "/l7/checkout?filter3=a", "/ni%C3%B1o"} {
		if n := testing.AllocsPerRun(10, func() { group.Blocks(uri) }); n != 0 {
			t.Errorf("%s: %v allocations", uri, n)
		}
	}
}

func TestManyWildcardsDoNotBacktrack(t *testing.T) {
	captest.Cap{MB: 200, CPU: 10 * time.Second}.Test(t, func() {
		file := Parse([]byte("User-agent: *\nDisallow: /" + strings.Repeat("*a", 500) + "*b$"))
		if got := blockedFor(file, "/"+strings.Repeat("a", 2000)); got != "" {
			t.Errorf("blocked for %s", got)
		}
	})
}

func BenchmarkBlocks(b *testing.B) {
	group := shop()
	for b.Loop() {
		group.Blocks(product)
	}
}
