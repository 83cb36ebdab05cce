package generate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

func TestPlainLinesGiveWhatRowsDo(t *testing.T) {
	starts := rapid.SampledFrom([]string{"~/", "~/", "~/blog/", "~/blog/", "~", "~.other.example/", "/", "# ", ""})
	parts := rapid.OneOf(
		rapid.StringMatching(`[ -}]`),
		rapid.SampledFrom([]string{"a", "a", "/", "..", "%61", "ñ", "utm_source=x", "http", "\r", strings.Repeat("x", 1010)}))
	byLines, byRows := defaults(t), defaults(t)
	// An --include that takes every page makes a row of every line.
	byRows.Include = []weburl.Glob{weburl.NewGlob("**")}
	proptest.Check(t, func(t *rapid.T) {
		list := strings.Repeat("~/blog/first\n", 40)
		for range 30 {
			list += starts.Draw(t, "start") + strings.Join(rapid.SliceOfN(parts, 0, 4).Draw(t, "path"), "") + "\n"
		}
		folder, _ := ParseFolder(site + rapid.SampledFrom([]string{"/", "/blog/"}).Draw(t, "folder"))
		outcome := func(options Options) string {
			options.SkipInvalid, options.Source.Folder = true, folder
			result := generate(t, options, list)
			written, _ := os.ReadFile(filepath.Join(options.Publish.Dir, "sitemap.xml"))
			return told(result) + string(written)
		}
		if got, want := outcome(byLines), outcome(byRows); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	})
}
