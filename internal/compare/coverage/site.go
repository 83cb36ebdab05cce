package coverage

import (
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// row is a position in [site.pages].
type row int32

// site is the table of URLs that logs and exports are joined with.
type site struct {
	// pages begins with the listed ones, and goes on with the addresses of the target's own files.
	pages           []Page
	listed, ownRows int
	// rows is by the hash of a URL's key.
	rows rowIndex
	// origins are those of the listed pages, the most used first. There is at least one.
	origins []weburl.Origin
	files   []sitemapFile
	// robots are the rows of the origins' robots.txt files.
	robots []row
	gaps   []inventory.Gap
}

type sitemapFile struct {
	name    string
	isIndex bool
	// addresses are where the file is published. isGuessed says that only its name suggests one.
	addresses []weburl.URL
	isGuessed bool
	// own are the rows of the addresses, and pages those of the distinct pages that the file lists.
	own, pages []row
}

var seed = maphash.MakeSeed()

// hashOf is never 0.
func hashOf(key string) uint64 { return maphash.String(seed, key) | 1 }

func readSite(ctx context.Context, target string, options inventory.Options) (*site, error) {
	l := &listing{origins: map[weburl.Origin]int{}, blocks: map[*fetched.File][]*block{}}
	w, err := inventory.Start(ctx, target, options)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	inv, err := inventory.Take(ctx, w, options, l.inspect)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	s := &site{gaps: inv.Gaps}
	s.origins = slices.SortedFunc(maps.Keys(l.origins), func(a, b weburl.Origin) int {
		return cmp.Or(cmp.Compare(l.origins[b], l.origins[a]), cmp.Compare(b, a))
	})
	if len(s.origins) == 0 {
		if err := s.takeOriginOfEmpty(target, inv); err != nil {
			return nil, err
		}
	}
	files := slices.DeleteFunc(inv.Files, func(file inventory.File) bool { return file.IsAlias })
	s.addListed(files, l)
	for i, file := range files {
		s.addAddresses(&s.files[i], file)
	}
	for _, origin := range s.origins[:min(len(s.origins), maxOriginsTried)] {
		s.robots = append(s.robots, s.addOwn(string(origin)+"/robots.txt"))
	}
	s.ownRows = len(s.pages) - s.listed
	return s, nil
}

// takeOriginOfEmpty takes the site's origin from the sitemap's own address, so that a sitemap with no pages can still be compared.
func (s *site) takeOriginOfEmpty(target string, inv *inventory.Inventory) error {
	if !inv.Complete() {
		gap := inv.Gaps[0]
		return &words.Error{Message: words.New("coverage.cannot-read", words.Text("file", gap.Source)), Cause: &words.Error{Message: gap.Message()}}
	}
	if len(inv.Files) == 0 || inv.Files[0].URL.IsZero() {
		return words.Fail("coverage.no-pages", words.Text("target", target))
	}
	s.origins = []weburl.Origin{inv.Files[0].URL.Origin}
	return nil
}

func (s *site) addAddresses(file *sitemapFile, found inventory.File) {
	file.addresses = found.Addresses()
	if len(file.addresses) == 0 && found.Source != "-" {
		guess, _ := weburl.Parse(string(s.origins[0]) + "/" + filepath.Base(found.Source))
		file.addresses = []weburl.URL{guess}
		file.isGuessed = true
	}
	for _, address := range file.addresses {
		file.own = append(file.own, s.addOwn(address.Key()))
		file.name = weburl.Redact(file.addresses[0].String())
	}
}

func (s *site) addOwn(key string) row {
	at := s.findOrAdd(key)
	s.pages[at].isNoPage = !s.pages[at].Listed
	return at
}

// findListed finds a URL among the listed pages.
func (s *site) findListed(key string) (row, bool) {
	at, known := s.rows.find(hashOf(key))
	return at, known && int(at) < s.listed
}

// findOrAdd copies the key, which may be borrowed.
func (s *site) findOrAdd(key string) row {
	hash := hashOf(key)
	at, known := s.rows.find(hash)
	if !known {
		at = row(len(s.pages))
		s.rows.add(hash, at)
		if len(s.pages) == cap(s.pages) {
			// Append would grow a large table by a quarter, and so copy it many times.
			s.pages = slices.Grow(s.pages, len(s.pages))
		}
		s.pages = append(s.pages, Page{URL: strings.Clone(weburl.Redact(key))})
	}
	return at
}

// finishPages drops the rows that are not pages, or that only fake crawlers visited. The site cannot be used afterwards.
func (s *site) finishPages() []Page {
	s.rows = rowIndex{}
	unlisted := slices.DeleteFunc(s.pages[s.listed:], func(p Page) bool {
		return p.isNoPage || p.Console == nil && p.Crawls == Page{}.Crawls
	})
	slices.SortFunc(unlisted, func(a, b Page) int { return strings.Compare(a.URL, b.URL) })
	return s.pages[:s.listed+len(unlisted)]
}
