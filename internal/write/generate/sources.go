package generate

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

func (g *generator) readSources(ctx context.Context, targets []string) error {
	if g.Source.Dates.NeedFolder() && !slices.ContainsFunc(targets, func(target string) bool { return g.readsAsFolder(target, targets) }) {
		return words.Fail("source.dates-need-folder")
	}
	asked := &source.Asked{Template: g.Template, Key: g.TranslationKey, MayLack: len(targets) > 1}
	if g.SplitBy != ByPath && g.SplitBy != BySource {
		asked.Section = g.SplitBy
	}
	for i, target := range targets {
		if slices.Contains(targets[:i], target) {
			continue
		}
		options := g.Source
		options.Asked = asked
		options.Crawl = g.crawls(target, targets)
		options.Folder = addressOf(target, g.Publish.Dir, g.Source.Folder)
		options.Exclude = func(u weburl.URL) bool { return matches(g.Exclude, &u) }
		if err := g.readSource(ctx, target, options, len(targets) > 1); err != nil {
			return err
		}
	}
	if err := asked.Verify(); err != nil {
		return err
	}
	return g.release()
}

func (g *generator) readSource(ctx context.Context, target string, options source.Options, hasOthers bool) error {
	g.target = target
	rows, notes := g.rows, len(g.notes)
	if err := source.Read(ctx, target, options, g); err != nil {
		return err
	}
	if hasOthers {
		for i := notes; i < len(g.notes); i++ {
			g.notes[i] = source.Place{Source: target}.Problem(g.notes[i])
		}
		// An export that failed must not take its pages out of the sitemap.
		if g.rows == rows {
			g.Gap(words.New("source.no-pages", words.Text("source", target)))
		}
	}
	if g.tidier.Origin == "" {
		return nil // A later source may show the site.
	}
	return g.release()
}

// whyNotOverSource protects a source that the sitemap would replace, if it is the only record of what was skipped.
func (g *generator) whyNotOverSource(targets []string) words.Message {
	if g.badRows == 0 && len(g.gaps) == 0 {
		return words.Message{}
	}
	for _, extension := range []publish.Format{g.Format, publish.XML} {
		output, err := os.Stat(filepath.Join(g.Publish.Dir, g.Publish.Name+"."+string(extension)))
		for _, target := range targets {
			if input, missing := os.Stat(target); err == nil && missing == nil && os.SameFile(input, output) {
				return words.New("generate.refusal.own-source", words.Text("path", target))
			}
		}
	}
	return words.Message{}
}

// crawls reports whether --crawl applies to a target. Among several sources, files and folders are read and not crawled.
func (g *generator) crawls(target string, targets []string) bool {
	_, err := os.Stat(target)
	return g.Source.Crawl && (len(targets) == 1 || err != nil && target != "-")
}

func (g *generator) readsAsFolder(target string, targets []string) bool {
	info, err := os.Stat(target)
	return err == nil && info.IsDir() && !g.crawls(target, targets)
}

// addressOf finds the address of a built site from that of the output folder. They are the same unless
// out is a folder within it: "site/blog" at "/blog/" puts "site" at "/".
func addressOf(site, out string, outAddress weburl.URL) weburl.URL {
	site, _ = filepath.Abs(site) // If this fails, the paths are empty and neither is within the other.
	out, _ = filepath.Abs(out)
	within, isWithin := strings.CutPrefix(out, site+string(filepath.Separator))
	above, fits := strings.CutSuffix(outAddress.Path(), "/"+weburl.Normalize(filepath.ToSlash(within))+"/")
	if !isWithin || !fits {
		return outAddress
	}
	return outAddress.WithRest(above + "/")
}
