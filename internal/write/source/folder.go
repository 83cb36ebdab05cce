package source

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// builtPage is an HTML file of a built site.
type builtPage struct {
	// file is its path in the folder, with slashes.
	file         string
	loc, lastMod string
	digest       uint64
	omission     Omission
	isWithheld   bool
	err          error
}

// folder reads a built site.
func (r *reader) folder(ctx context.Context) error {
	if r.Folder.IsZero() {
		return words.Fail("source.folder-needs-url", words.Text("path", r.name))
	}
	rules, err := r.readRobots()
	if err != nil {
		return words.Wrap(err, "source.cannot-read", words.Text("path", r.pathOf("robots.txt")))
	}
	pages, err := r.findPages(ctx)
	if err != nil {
		return err
	}
	site := page.Site{Robots: rules, OnDisk: true, Has: r.hasFile}
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, p := range pages {
		group.Go(func() error {
			if ctx.Err() == nil && p.err == nil {
				p.err = r.readPage(p, site)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	pages = slices.DeleteFunc(pages, func(p *builtPage) bool {
		if p.omission != "" {
			r.sink.Omit(p.omission)
		}
		if p.isWithheld {
			r.sink.Withhold(Withheld{p.omission, r.addressesOf(p.file)})
		}
		return p.omission != ""
	})
	if r.Dates == GitDates {
		if err := r.datesFromGit(ctx, pages); err != nil {
			return err
		}
	}
	return r.emitPages(pages)
}

func (r *reader) emitPages(pages []*builtPage) error {
	slices.SortStableFunc(pages, func(a, b *builtPage) int { return strings.Compare(a.loc, b.loc) })
	for _, p := range pages {
		row := Row{Entry: entry.Entry{Loc: p.loc, LastMod: p.lastMod}, Place: Place{Source: r.pathOf(p.file)}, Traits: Traits{Digest: p.digest}}
		if p.err != nil {
			row.Fault = words.New("source.unreadable-page", words.Text("why", words.Explain(p.err, r.Lang)))
		}
		if err := r.emit(row); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) pathOf(file string) string { return filepath.Join(r.name, filepath.FromSlash(file)) }

// readRobots reads the file only where it counts: at the root of a site.
func (r *reader) readRobots() (*robots.File, error) {
	var data []byte
	info, err := os.Stat(r.pathOf("robots.txt"))
	if r.Folder.Path() != "/" || r.Fetch.IgnoreRobots || errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return robots.Parse(nil), nil
	}
	file, err := os.Open(r.pathOf("robots.txt"))
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, robots.MaxBytes))
	}
	return robots.Parse(data), err
}

// findPages lists the HTML files. A folder that cannot be read is listed as a faulty page.
func (r *reader) findPages(ctx context.Context) ([]*builtPage, error) {
	var pages []*builtPage
	var walk func(dir string)
	walk = func(dir string) {
		items, err := os.ReadDir(r.pathOf(dir))
		if err != nil {
			pages = append(pages, &builtPage{file: dir, err: err})
		}
		for _, item := range items {
			file := path.Join(dir, item.Name())
			switch {
			case page.IsHiddenName(item.Name()) || ctx.Err() != nil:
			case item.IsDir():
				walk(file)
			case page.IsHTMLName(file):
				pages = append(pages, &builtPage{file: file})
			case item.Type()&fs.ModeSymlink != 0:
				if info, err := os.Stat(r.pathOf(file)); err == nil && info.IsDir() {
					r.sink.Note(words.New("source.linked-folder", words.Text("path", r.pathOf(file))))
				}
			}
		}
	}
	walk("")
	return pages, ctx.Err()
}

var omissionOf = [...]Omission{page.NotAPage: NotAPage, page.ErrorPage: ErrorPage, page.Refreshes: Redirect,
	page.NoIndex: NoIndex, page.NotCanonical: NotCanonical, page.Blocked: Blocked}

func (r *reader) readPage(p *builtPage, site page.Site) error {
	info, err := os.Stat(r.pathOf(p.file))
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		p.omission = NotAPage
		return nil
	}
	if r.Dates == FileDates {
		p.lastMod = w3c(info.ModTime())
	}
	file, err := os.Open(r.pathOf(p.file))
	if err != nil {
		return err
	}
	defer file.Close()
	addresses := r.addressesOf(p.file)
	facts, err := page.Read(addresses[0], nil, file, page.Options{Content: r.Dates == ContentDates})
	if err != nil {
		return err
	}
	// A page's canonical link chooses among the addresses at which servers give its file.
	chosen := slices.IndexFunc(addresses, func(address weburl.URL) bool {
		_, elsewhere := facts.CanonicalOtherThan(address)
		return !elsewhere
	})
	address := addresses[max(chosen, 0)]
	p.loc = address.Raw
	p.digest = facts.Content.Text
	exclusion := site.ExclusionOf(p.file, address, facts)
	p.omission = omissionOf[exclusion]
	p.isWithheld = exclusion.IsWithheld()
	return nil
}

func (r *reader) hasFile(file string) bool {
	_, err := os.Stat(r.pathOf(file))
	return err == nil
}

// addressesOf are those at which a file may be served, the usual one first.
func (r *reader) addressesOf(file string) []weburl.URL {
	full := r.Folder.Path() + weburl.Escape(strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23", `\`, "%5C").Replace(file))
	paths := []string{full, strings.TrimSuffix(full, path.Ext(full))}
	if dir := crawl.WithoutIndexName(full); dir != full {
		paths = []string{dir, full, strings.TrimSuffix(dir, "/")}
	}
	var addresses []weburl.URL
	for _, p := range paths {
		if p != "" {
			addresses = append(addresses, r.Folder.WithRest(p))
		}
	}
	return addresses
}
