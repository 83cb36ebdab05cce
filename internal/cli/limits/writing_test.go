package limits_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
)

// generate sums up a run on the standard input as "files=N exit N: ...".
func (t *trial) generate(args ...string) string {
	t.Helper()
	said := t.run(append([]string{"generate", "-", "--out", "out"}, args...)...)
	files, _ := filepath.Glob(filepath.Join(t.dir, "out", "sitemap*")) // The pattern is valid.
	return fmt.Sprint("files=", len(files), " ", said)
}

const (
	oneFile = "^files=1 exit 0"
	// twoShards counts their index too.
	twoShards = "^files=3 exit 0"
	refused   = "^files=0 exit [12]"
)

// fillingAFile makes a list whose sitemap has exactly the size, if it is written as one file.
func fillingAFile(format string) func(*trial, int) string {
	return func(t *trial, size int) string {
		line := func(length int) string { return site + pathOfLength(length-6) + "%06d\n" }
		written := func(urls int) int {
			probe := newTrial(t.T, t.cap)
			probe.given(numbered(line(1000), urls)).generate("--format", format)
			info, err := os.Stat(filepath.Join(probe.dir, "out", "sitemap."+format))
			if err != nil {
				t.Fatal(err)
			}
			return int(info.Size())
		}
		each := written(2) - written(1)
		room := size - (written(1) - each)
		// The bytes that are left over go to as many URLs, one to each.
		return t.given(numbered(line(1000), room/each-room%each), numbered(line(1001), room%each)).generate("--format", format)
	}
}

func TestWriting(t *testing.T) {
	tryAll(t, limit{
		name: "URLs of a file", most: 50_000, within: oneFile, past: twoShards,
		try: func(t *trial, urls int) string { return t.given(numbered(site+"/%d\n", urls)).generate() },
	}, limit{
		name: "bytes of a text file", most: 10_000_000, within: oneFile, past: twoShards, try: fillingAFile("txt"),
	}, limit{
		name: "news of a file", most: 1000, within: oneFile, past: twoShards,
		try: func(t *trial, entries int) string {
			news := `<news xmlns="http://www.google.com/schemas/sitemap-news/0.9"><publication><name>N</name><language>es</language></publication>` +
				"<publication_date>" + time.Now().UTC().Format(time.RFC3339) + "</publication_date><title>T</title></news>"
			return t.given(urlset(numbered("<url>"+loc("/%d")+news+"</url>", entries))).generate()
		},
	}, limit{
		name: "images of a URL", most: 1000, within: oneFile, past: "^files=1 exit .*1 image.* 1,000",
		try: func(t *trial, images int) string {
			return t.given(text("url,image\n"), numbered(site+"/a,"+site+"/%d.jpg\n", images)).generate()
		},
	}, limit{
		name: "rows above a header", most: 99, within: oneFile, past: refused,
		try: func(t *trial, rows int) string {
			return t.given(repeat("Report,of today\n", rows), text("url,title\n/a,A\n")).generate("--url", site)
		},
	}, limit{
		name: "bad rows that are named", most: 100, within: "^100 of 100$", past: "^100 of 101$",
		try: func(t *trial, rows int) string {
			said := t.given(text("url\n"+site+"/a\n"), numbered("ftp://example.com/%d\n", rows)).generate()
			return fmt.Sprint(strings.Count(said, "ftp://"), " of ", rows)
		},
	}, limit{
		name: "URLs that submit sends at once", most: 10_000, within: "^exit 0 in 1$", past: "^exit 0 in 2$",
		try: func(t *trial, urls int) string {
			const key = "0123456789abcdef"
			var requests, sent atomic.Int64
			t.serve("/"+key+".txt", text(key))
			t.server.HandleFunc("/indexnow", func(_ http.ResponseWriter, r *http.Request) {
				var batch struct{ URLList []string }
				_ = json.NewDecoder(r.Body).Decode(&batch) // The count below shows a failure.
				requests.Add(1)
				sent.Add(int64(len(batch.URLList)))
			})
			status, _, stderr := t.given(numbered(site+"/%d\n", urls)).execute("submit", "-", "--key", key, "--endpoint", site+"/indexnow")
			if sent.Load() != int64(urls) {
				t.Errorf("%d URLs of %d were sent: %s", sent.Load(), urls, stderr)
			}
			return fmt.Sprint("exit ", status, " in ", requests.Load())
		},
	})
}

func TestLargeWriting(t *testing.T) {
	captest.Large(t)
	tryAll(t, limit{
		// A file keeps room for the longest head that it could have.
		name: "bytes of a file", most: 50_000_000 - 2*kiB, step: 2*kiB + 1, within: oneFile, past: twoShards, mb: 300, try: fillingAFile("xml"),
	}, limit{
		name: "shards", most: 50_000, within: "^files=50001 exit 0", past: refused + ".* cannot list 50,001 files", mb: 500, seconds: 120,
		try: func(t *trial, shards int) string {
			return t.given(numbered(site+"/%d\n", shards)).generate("--max-urls", "1")
		},
	}, limit{
		name: "sections", most: 50_000, within: "^files=50001 exit 0", past: refused + ".* 50,000", mb: 500, seconds: 120,
		try: func(t *trial, sections int) string {
			return t.given(text("url,shelf\n"), numbered(site+"/%[1]d,s%[1]dx\n", sections)).generate("--split-by", "shelf")
		},
	}, limit{
		name: "translations of a page", most: 1000, within: "^files=\\d+ exit 0", past: refused + ".* 1,000", mb: 300, seconds: 60,
		try: func(t *trial, versions int) string {
			var rows []string
			for language := range strings.FieldsSeq("ar bg ca cs da de el en es et eu fi fr gl he hi hr hu id it ja ko lt lv nl pl pt ro ru sk sl sv") {
				for country := range strings.FieldsSeq("AR AT AU BE BO BR CA CH CL CN CO CR CU DE DK DO EC ES FI FR GB GT HN IE IN IT JP MX NI PA PE US") {
					rows = append(rows, fmt.Sprintf("%s/%[2]s-%[3]s,1,%[2]s-%[3]s\n", site, language, country))
				}
			}
			return t.given(text("url,sku,lang\n"+strings.Join(rows[:versions], ""))).generate("--translation-key", "sku")
		},
	}, limit{
		name: "a JSON array", most: 256 * miB, within: oneFile, past: refused + ".* 256.0 MB", mb: 1500, seconds: 60,
		try: func(t *trial, size int) string {
			row := `{"loc":"` + site + `/a","text":"` + strings.Repeat("oak ", 500) + `"}`
			return t.given(padded(size, "[\n", row+",\n", row+"]")).generate()
		},
	}, limit{
		name: "a workbook", most: 256 * miB, within: oneFile, past: refused + ".* 256.0 MB", mb: 2000, seconds: 60,
		try: func(t *trial, size int) string {
			withPicture := func(size int) input {
				return workbook(text(""), part{name: "xl/media/a.bmp", content: repeat("a", size), isStored: true})
			}
			return t.given(withPicture(size - sizeOf(withPicture(0)))).generate()
		},
	}, limit{
		name: "a workbook unpacked", most: giB, within: oneFile, past: refused + ".* 1.0 GB", mb: 300, seconds: 60,
		try: func(t *trial, size int) string {
			return t.given(workbook(repeat(" ", size-sizeOfParts(workbookParts(text("")))))).generate()
		},
	}, limit{
		name: "a row", most: 16 * miB, within: oneFile, past: refused + ".* 16.0 MB", mb: 400,
		try: func(t *trial, size int) string {
			return t.given(text("url,title\n"+site+"/a,A\n"), padded(size, site+"/b,", "a", "\n")).generate()
		},
	}, limit{
		name: "a JSON line", most: 16 * miB, within: oneFile, past: refused + ".* 16.0 MB", mb: 400,
		try: func(t *trial, size int) string {
			return t.given(text(`{"loc":"`+site+`/a"}`+"\n"), padded(size, `{"loc":"`+site+`/b","title":"`, "a", "\"}\n")).generate()
		},
	}, limit{
		name: "a workbook that swells", most: 32 * miB, within: oneFile, past: refused + ".* 100 times", mb: 400,
		try: func(t *trial, size int) string {
			return t.given(workbook(text(""), part{name: "xl/media/a.bmp", content: repeat("a", size-sizeOfParts(workbookParts(text(""))))})).generate()
		},
	})
}
