package publish

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

var errKilled = errors.New("killed")

// Whatever the runs before it, and wherever it is killed, a run never unlists a surviving page.
func TestNoStepLosesAPage(outer *testing.T) {
	outer.Parallel()
	proptest.Check(outer, func(t *rapid.T) {
		dir := outer.TempDir()
		publish(XML, Options{Dir: dir}, pages(0, 1, 2, 3))
		const runs = 3
		for run := 1; run <= runs; run++ {
			entries := pages(rapid.SliceOfNDistinct(rapid.IntRange(0, 8), 1, 9, rapid.ID).Draw(t, "pages")...)
			options := Options{Dir: dir, MaxURLs: rapid.IntRange(2, 6).Draw(t, "max"), Gzip: rapid.IntRange(0, 3).Draw(t, "gzip") == 3}
			steps, before := rapid.IntRange(0, 12).Draw(t, "steps"), live(t, dir, "sitemap.xml")
			var sectionOf []int
			if rapid.Bool().Draw(t, "divided") {
				sectionOf = rapid.SliceOfN(rapid.IntRange(0, 2), len(entries), len(entries)).Draw(t, "sections")
			}
			start := func() *publisher {
				return divided(newPublisher(XML, options, entries), []string{"2", "a", "a-2"}, sectionOf)
			}
			p := start()
			p.beforeStep = func() error {
				now := live(t, dir, "sitemap.xml")
				for _, e := range entries {
					if before[e.Loc] != "" && now[e.Loc] == "" {
						t.Fatalf("%s is not listed", e.Loc)
					}
				}
				steps--
				if steps < 0 && run < runs {
					return errKilled
				}
				return nil
			}
			result, err := p.run(context.Background())
			if errors.Is(err, errKilled) {
				continue
			}
			same(t, err, nil)
			same(t, len(live(t, dir, "sitemap.xml")), len(entries))
			same(t, len(strings.Fields(names(dir))), len(result.Files))
			same(t, changed(must(start().run(context.Background()))), "")
		}
	})
}

func divided(p *publisher, names []string, sectionOf []int) *publisher {
	if sectionOf != nil {
		p.set.Divide(names, func(position int) int { return sectionOf[position] })
	}
	return p
}

func TestPagesThatSwapSectionsAreNeverUnlisted(t *testing.T) {
	options, sections := Options{Dir: t.TempDir()}, []string{"a", "b"}
	must(divided(newPublisher(XML, options, upTo(2)), sections, []int{0, 1}).run(t.Context()))
	p := divided(newPublisher(XML, options, upTo(2)), sections, []int{1, 0})
	p.beforeStep = func() error {
		same(t, len(live(t, options.Dir, "sitemap.xml")), 2)
		return nil
	}
	must(p.run(t.Context()))
	same(t, names(options.Dir), "sitemap-a.xml sitemap-b.xml sitemap.xml")
	same(t, live(t, options.Dir, "sitemap.xml")[site+"0"], "sitemap-b.xml")
}

func TestSectionsShareNoFileAndTakeNobodyElses(t *testing.T) {
	options := Options{Dir: t.TempDir(), MaxURLs: 1}
	put(options.Dir, "sitemap-b.xml", "theirs")
	put(options.Dir, "sitemap-b-2.xml", shardMark("sitemap-b-2.xml")) // This is a shard of --name sitemap-b.
	result := must(divided(newPublisher(XML, options, upTo(4)), []string{"a", "a-2", "b"}, []int{0, 0, 1, 2}).run(t.Context()))
	same(t, changed(result), "sitemap.xml sitemap-a.xml sitemap-a-3.xml sitemap-a-2.xml sitemap-b-3.xml")
	same(t, strings.Join(result.Abandoned, " "), "sitemap-b.xml sitemap-b-2.xml")

	publish(XML, options, upTo(1))
	same(t, names(options.Dir), "sitemap-b-2.xml sitemap-b.xml sitemap.xml")
}

func TestMergingKeepsAllButWhatItNames(t *testing.T) {
	var entries []entry.Entry
	add := func(tag entry.Element) {
		entries = append(entries, entry.Entry{Loc: site, Extensions: []entry.Element{tag}})
	}
	for i := range 2400 {
		add(entry.Image(site + strconv.Itoa(i/2)))
	}
	add(entry.Alternate{Hreflang: "es", Href: site}.Element())
	add(entry.Alternate{Hreflang: "ES", Href: site + "other"}.Element())
	p := newPublisher(XML, Options{Dir: t.TempDir()}, entries)
	defer p.set.Close()
	var lost []string
	for _, loss := range must(p.set.Merge()) {
		lost = append(lost, loss.Rule.ID, strconv.Itoa(loss.Count), loss.Page)
	}
	same(t, strings.Join(lost, " "), "image-invalid 200 "+site+" hreflang-conflict 1 "+site)
	must(p.run(t.Context()))
	written := content(p.Dir, "sitemap.xml")
	same(t, strings.Count(written, "<image:image>"), entry.MaxImages)
	same(t, strings.Count(written, "hreflang="), 1)
}

func TestARepeatIsKnownInEveryFormat(t *testing.T) {
	for _, format := range Formats {
		for _, loc := range []string{site + "?a=1&amp;b='2'&copy", site + strings.Repeat("&", 2000)} {
			p := newPublisher(format, Options{}, []entry.Entry{{Loc: loc}, {Loc: loc, LastMod: "2024-03-05"}})
			must(p.set.Merge())
			merged := must(p.set.load(p.set.record(0)))
			same(t, p.set.Len(), 1)
			same(t, merged.Loc+" "+merged.LastMod, loc+" 2024-03-05")
		}
	}
}

func TestPagesStayInTheirShard(t *testing.T) {
	options := Options{Dir: t.TempDir(), MaxURLs: 3}
	publish(XML, options, upTo(8))
	same(t, changed(publish(XML, options, pages(7, 6, 5, 4, 3, 2, 1, 0))), "")
	same(t, changed(publish(XML, options, pages(99, 0, 1, 2, 3, 4, 5, 6, 7))), "sitemap-3.xml")
	same(t, changed(publish(XML, options, pages(99, 0, 1, 2, 3, 50, 5, 6, 7))), "sitemap-2.xml")

	result := publish(XML, options, pages(99, 3, 50, 5))
	same(t, changed(result), "sitemap.xml sitemap-3.xml")
	same(t, names(options.Dir), "sitemap-2.xml sitemap-3.xml sitemap.xml")

	options.Gzip = true
	publish(XML, options, pages(99, 3, 50, 5))
	same(t, live(t, options.Dir, "sitemap.xml")[site+"99"], "sitemap-3.xml.gz")
	same(t, names(options.Dir), "sitemap-2.xml.gz sitemap-3.xml.gz sitemap.xml")
}

func TestThePagesThatGoAreCountedInEveryLayout(t *testing.T) {
	for _, before := range []int{0, 3} {
		for _, after := range []int{0, 1} {
			dir := t.TempDir()
			same(t, publish(XML, Options{Dir: dir, MaxURLs: before}, upTo(8)).Previous, Previous{})
			same(t, publish(XML, Options{Dir: dir, MaxURLs: after}, pages(0, 7, 99)).Previous, Previous{Pages: 8, Gone: 6, FirstGone: site + "1"})
		}
	}
}

func TestAnIndexDatesEachShardByItsNewestPage(t *testing.T) {
	dir, entries := t.TempDir(), upTo(4)
	entries[0].LastMod, entries[1].LastMod = "2024-03-05T23:00:00-05:00", "2024-03-06"
	publish(XML, Options{Dir: dir, MaxURLs: 2}, entries)
	_, children, _ := strings.Cut(content(dir, "sitemap.xml"), entry.IndexStart)
	same(t, children, "<sitemap><loc>"+site+"sitemap-1.xml</loc><lastmod>2024-03-05T23:00:00-05:00</lastmod></sitemap>\n"+
		"<sitemap><loc>"+site+"sitemap-2.xml</loc></sitemap>\n"+entry.IndexEnd)
}

func TestSplitsBySizeAndByNews(t *testing.T) {
	t.Parallel()
	dir, entries := t.TempDir(), upTo(10_000)
	for i := range entries {
		entries[i].Loc += "/" + strings.Repeat("x", 1000)
	}
	publish(Text, Options{Dir: dir}, entries)
	if size := len(content(dir, "sitemap-1.txt")); size > 10_000_000 || size < 9_998_000 {
		t.Errorf("the first shard has %d bytes", size)
	}
	same(t, len(live(t, dir, "sitemap.xml")), len(entries))

	dir, entries = t.TempDir(), upTo(1001)
	for i := range entries {
		entries[i].Extensions = []entry.Element{{Space: entry.NewsSpace, Name: "news"}}
	}
	publish(XML, Options{Dir: dir}, entries)
	same(t, strings.Count(content(dir, "sitemap-2.xml"), "<url>"), 1)

	_, _, err := NewSet(Text).Add(&entry.Entry{Loc: strings.Repeat("x", 10_000_000)})
	same(t, err, ErrTooLarge)
}

func TestOtherPeoplesFilesAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	const theirs = `<urlset><url><loc>https://example.com/theirs</loc></url></urlset>`
	index := entry.IndexStart
	for _, name := range []string{"sitemap-1.xml", "sitemap-3.txt", "posts.xml", "..%2Fsitemap-5.xml"} {
		index += "<sitemap><loc>" + site + name + "</loc></sitemap>"
	}
	put(dir, "sitemap.xml", index+entry.IndexEnd)
	kept := []string{"sitemap-1.xml", "sitemap-2.xml", "sitemap-3.txt", "posts.xml"}
	for _, name := range kept {
		put(dir, name, theirs)
	}
	result := publish(XML, Options{Dir: dir, MaxURLs: 1}, upTo(2))
	same(t, changed(result), "sitemap.xml sitemap-3.xml sitemap-4.xml")
	same(t, strings.Join(result.Abandoned, " "), "sitemap-1.xml sitemap-3.txt posts.xml")

	put(dir, "sitemap-2024.xml", content(dir, "sitemap-3.xml"))
	put(dir, "sitemap.xml", strings.Replace(content(dir, "sitemap.xml"), "sitemap-3", "sitemap-2024", 1))
	publish(XML, Options{Dir: dir}, pages(9))
	same(t, names(dir), "posts.xml sitemap-1.xml sitemap-2.xml sitemap-2024.xml sitemap-3.txt sitemap-3.xml sitemap.xml")
	for _, name := range kept {
		same(t, content(dir, name), theirs)
	}
}

func TestFormatsSideBySide(t *testing.T) {
	options := Options{Dir: t.TempDir(), MaxURLs: 2}
	publish(XML, options, upTo(3))
	same(t, changed(publish(Text, options, upTo(2))), "sitemap.txt")
	same(t, len(live(t, options.Dir, "sitemap.xml")), 3)
}

func TestATextSitemapThatShrinksKeepsItsIndexTrue(t *testing.T) {
	options := Options{Dir: t.TempDir(), MaxURLs: 2}
	publish(Text, options, upTo(3))
	same(t, publish(Text, options, upTo(2)).Address, site+"sitemap.txt")
	same(t, names(options.Dir), "sitemap.txt sitemap.xml")
	same(t, live(t, options.Dir, "sitemap.xml")[site+"1"], "sitemap.txt")
}

func TestKeepExistingAndDryRun(t *testing.T) {
	for _, name := range []string{"sitemap.xml", "sitemap-2.xml"} {
		dir := t.TempDir()
		put(dir, name, "mine")
		_, err := newPublisher(XML, Options{Dir: dir, MaxURLs: 1, KeepExisting: true}, upTo(2)).run(t.Context())
		if exists, ok := errors.AsType[*ExistsError](err); !ok || filepath.Base(exists.Path) != name {
			t.Errorf("got %v", err)
		}
		same(t, len(publish(XML, Options{Dir: dir, MaxURLs: 1, DryRun: true}, upTo(2)).Files), 3)
		same(t, names(dir)+" "+content(dir, name), name+" mine")
	}
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	dir := t.TempDir()
	publish(XML, Options{Dir: dir}, upTo(1))
	must(0, os.Chmod(filepath.Join(dir, "sitemap.xml"), 0o640))
	publish(XML, Options{Dir: dir}, upTo(2))
	same(t, must(os.Stat(filepath.Join(dir, "sitemap.xml"))).Mode(), 0o640)
}

func TestRunsOnOneFolderTakeTurns(t *testing.T) {
	dir := t.TempDir()
	unlock := must(lock(t.Context(), dir, nil))
	var runs, waiting sync.WaitGroup
	sizes := []int{3, 9, 14, 6}
	for _, size := range sizes {
		waiting.Add(1)
		runs.Go(func() { publish(XML, Options{Dir: dir, MaxURLs: 2, OnWait: waiting.Done}, upTo(size)) })
	}
	waiting.Wait()
	same(t, names(dir), "")
	unlock()
	runs.Wait()
	listed := len(live(t, dir, "sitemap.xml"))
	same(t, slices.Contains(sizes, listed), true)
	same(t, len(strings.Fields(names(dir))), 1+(listed+1)/2)
}

func TestDuplicatesAreMerged(t *testing.T) {
	dir := t.TempDir()
	publish(XML, Options{Dir: dir}, []entry.Entry{
		{Loc: site + "%c3%b1", LastMod: "2024-01-01", Priority: "0.1", Extensions: []entry.Element{entry.Image("a")}},
		{Loc: site + "b"},
		{Loc: site + "%C3%B1", LastMod: "2024-02-02", Priority: "0.2", ChangeFreq: "daily", Extensions: []entry.Element{entry.Image("a"), entry.Image("b")}},
	})
	same(t, strings.Split(content(dir, "sitemap.xml"), "\n")[3], "<url><loc>"+site+"%c3%b1</loc><lastmod>2024-02-02</lastmod>"+
		"<changefreq>daily</changefreq><priority>0.1</priority><image:image><image:loc>a</image:loc></image:image><image:image><image:loc>b</image:loc></image:image></url>")
}
