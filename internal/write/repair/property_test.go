package repair

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

var goodFile = strings.ReplaceAll(string(entry.AppendURLSetStart([]byte(entry.Declaration), entry.AllSpaces))+
	`<url><loc>~/a?b=1&amp;c=2</loc><lastmod>2024-03-05T10:00:00+01:00</lastmod><changefreq>daily</changefreq><priority>0.8</priority></url>
<url><loc>~/ni%C3%B1o</loc><image:image><image:loc>~/i.jpg</image:loc></image:image><xhtml:link rel="alternate" hreflang="pt-BR" href="~/ni%C3%B1o"/></url>
<url><loc><![CDATA[~/v]]></loc><video:video><video:thumbnail_loc>~/t.jpg</video:thumbnail_loc><video:title>Año</video:title>
<video:description>D</video:description><video:content_loc>~/v.mp4</video:content_loc><video:duration>60</video:duration></video:video></url>
<url><loc>~/n</loc><news:news><news:publication><news:name>N</news:name><news:language>es</news:language></news:publication>
<news:publication_date>2024-12-31</news:publication_date><news:title>T</news:title></news:news><x:y xmlns:x="urn:x" k="v">z<x:w/></x:y></url>
`+entry.URLSetEnd, "~", site)

var debris = []string{
	"&", "&amp;amp;", "&eacute;", "&#0;", "<", ">", `"`, " ", "\n", "\x00", "\x0b", "\xf1", "\x81", "ñ", "%", "%25", "#", "?utm_id=1", "[", "/../", ":", "=", ",",
	"<url>", "</url>", "<loc>", "</loc>", "<lastmod/>", "<b>", "<q:r/>", "<!--", "]]>", "</urlset>", "<?xml version=\"1.0\"?>", site + "/z", "\ufeff",
}

func damage(t *rapid.T, file string) string {
	for range rapid.IntRange(1, 4).Draw(t, "blows") {
		// rapid favours small numbers, and the entries are what matters.
		at := int(rapid.Uint32().Draw(t, "at")*2654435761>>8) % (len(file) + 1)
		end := min(at+rapid.IntRange(1, 60).Draw(t, "length"), len(file))
		switch rapid.IntRange(0, 5).Draw(t, "kind") {
		case 0, 1, 2:
			file = file[:at] + rapid.SampledFrom(debris).Draw(t, "debris") + file[at:]
		case 3:
			file = file[:at] + file[end:]
		case 4:
			file = file[:end] + file[at:]
		default:
			file = file[:at] + strings.ToUpper(file[at:end]) + file[end:]
		}
	}
	return file
}

func TestAnyDamageIsRepairedOrAccountedFor(outer *testing.T) {
	outer.Parallel()
	proptest.Check(outer, func(t *rapid.T) { proveRepair(t, outer.TempDir(), damage(t, goodFile)) })
}

func FuzzRepairPassesCheck(f *testing.F) {
	for _, seed := range []string{
		goodFile, site + "/a b\n/b\nFin", urlset("/a</loc><lastmod>25/03/2024</lastmod><loc>/a"),
		strings.NewReplacer("/sitemap/0.9", "/0.9", "<video:duration>60</video:duration>", "<duration>60</duration>").Replace(goodFile),
		"<rss><channel><item><link>" + site + "/a</link><pubDate>5 Mar 24 10:00 EST</pubDate></item></channel></rss>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) { proveRepair(t, t.TempDir(), file) })
}

// proveRepair holds fix to its promises: every entry is accounted for, check
// finds no error in the result, and a second fix changes nothing.
func proveRepair(t rapid.TB, dir, file string) {
	first := fix(t, file, options(dir+"/first", "/sitemap.xml"))
	// Only fix counts the addresses that are in no entry, so it may reject more than check sees.
	if urls := check(t, file, site+"/sitemap.xml").Summary.URLs; first.Written+first.Merged > urls || first.Read != first.Written+first.Merged+first.Rejected {
		t.Fatalf("check counts %d entries: %+v", urls, first)
	}
	if len(first.Files) != 1 {
		return
	}
	repaired := contentOf(t, dir+"/first/sitemap.xml")
	found := check(t, repaired, first.PublishAt)
	// These say something of the site, or of a URL that may be right after all.
	unfixable := []string{"hreflang-no-self", "hreflang-no-return", "hreflang-conflict", "news-stale"}
	for _, remaining := range first.Remaining {
		unfixable = append(unfixable, remaining.Rule)
	}
	for _, finding := range found.Files[0].Findings {
		if finding.Severity == "error" || finding.Severity == "warning" && !slices.Contains(unfixable, finding.Rule) {
			t.Fatalf("%s\nbecame\n%s\nin which: %+v", file, repaired, finding)
		}
	}
	second := fix(t, repaired, options(dir+"/second", "/sitemap.xml"))
	if found.Summary.URLs != first.Written || second.Written != first.Written || len(second.Repairs) > 0 || contentOf(t, dir+"/second/sitemap.xml") != repaired {
		t.Fatalf("%s\nbecame\n%s\nand a second fix gave %+v", file, repaired, second)
	}
}
