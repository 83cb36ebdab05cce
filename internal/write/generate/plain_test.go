package generate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func TestPlainLinesGiveWhatRowsDo(t *testing.T) {
	t.Parallel()
	ends := []string{"", "..", "../a", "/a", "%61", "ñ", "utm_source=x", "a\r", strings.Repeat("x", 1010)}
	for c := ' '; c < '~'; c++ {
		ends = append(ends, string(c)+"a", "a"+string(c), "a"+string(c)+"2024-03-05")
	}
	for _, dir := range []string{"/", "/blog/"} {
		list := strings.Repeat("~/blog/first\n", 300) + "~\n~.other.example/blog/a\n~/blogs\n/blog/a\n# a\n"
		for _, end := range ends {
			list += "~/blog/" + end + "\n"
		}
		outcome := func(include ...weburl.Glob) string {
			options := defaults(t)
			options.SkipInvalid, options.Include = true, include
			options.Source.Folder, _ = ParseFolder(site + dir)
			result := generate(t, options, list)
			written, err := os.ReadFile(filepath.Join(options.Publish.Dir, "sitemap.xml"))
			if err != nil {
				t.Fatal(err)
			}
			return told(result) + string(written)
		}
		// An --include that takes every page makes a row of every line.
		if got, want := outcome(), outcome(weburl.NewGlob("**")); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
