package coverage

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/report"
)

// A file's text is kept in blocks, so that growing copies nothing. They begin small for the sake of small files.
const firstBlockSize, largestBlockSize = 1 << 10, 256 << 10

// listing gathers the entries of a target. An [inventory.URLSet] would sort
// them, which takes half as long as reading a large log, and serves no look-up by hash.
type listing struct {
	origins map[weburl.Origin]int
	blocks  map[*fetched.File][]*block
	count   int
}

// block holds the loc and the lastmod of some entries, one after another.
type block struct {
	text strings.Builder
	// hashes and sizes have an element for each entry.
	hashes []uint64
	sizes  []entrySize
}

type entrySize struct{ loc, lastMod int32 }

// fileListing is the [inventory.Inspector] that gathers one file's entries.
type fileListing struct {
	all     *listing
	file    *fetched.File
	parser  weburl.Parser
	origins map[weburl.Origin]int
	blocks  []*block
}

func (l *listing) inspect(file *fetched.File, _ *parse.Reader) inventory.Inspector {
	return &fileListing{all: l, file: file, origins: map[weburl.Origin]int{}}
}

func (f *fileListing) Entry(e *parse.Entry) {
	loc, lastMod := locAndLastMod(e)
	// A crawler never sends the fragment.
	loc, _, _ = strings.Cut(loc, "#")
	if loc == "" || f.file.Format == report.Index {
		return
	}
	key := loc
	var address weburl.URL
	if f.parser.Parse(loc, &address) == weburl.None {
		f.origins[address.Origin]++
		key = address.Key()
	}
	b := f.blockFor(len(loc) + len(lastMod))
	b.text.WriteString(weburl.Redact(loc))
	b.text.WriteString(lastMod)
	b.hashes = append(b.hashes, hashOf(key))
	b.sizes = append(b.sizes, entrySize{int32(len(loc)), int32(len(lastMod))})
}

// locAndLastMod are those of [parse.Entry.Copy], but are borrowed if the entry is in good order.
func locAndLastMod(e *parse.Entry) (loc, lastMod string) {
	locTag, lastModTag := e.UsableLoc(), e.Field(parse.LastMod)
	switch {
	case locTag == nil:
	case lastModTag != nil && lastModTag.Text != "":
		return locTag.Text, lastModTag.Text
	case lastModTag == nil && !slices.ContainsFunc(e.Tags, func(tag parse.Tag) bool { return tag.Role == parse.Unknown }):
		return locTag.Text, ""
	}
	copied, _ := e.Copy()
	return copied.Loc, copied.LastMod
}

func (f *fileListing) blockFor(size int) *block {
	blockSize, entries := firstBlockSize, 0
	if len(f.blocks) > 0 {
		last := f.blocks[len(f.blocks)-1]
		if size <= last.text.Cap()-last.text.Len() {
			return last
		}
		blockSize = min(2*last.text.Cap(), largestBlockSize)
		entries = len(last.hashes) + len(last.hashes)/8
	}
	b := &block{hashes: make([]uint64, 0, entries), sizes: make([]entrySize, 0, entries)}
	b.text.Grow(max(size, blockSize))
	f.blocks = append(f.blocks, b)
	return b
}

func (f *fileListing) End(fetched.Content) {}

func (f *fileListing) Merge(*fetched.Series) {
	for origin, count := range f.origins {
		f.all.origins[origin] += count
	}
	for _, b := range f.blocks {
		f.all.count += len(b.hashes)
	}
	f.all.blocks[f.file] = f.blocks
}

// addListed gives a page that is listed twice its first spelling and file, and the later of its dates.
func (s *site) addListed(files []inventory.File, l *listing) {
	// Capacity that is never written takes no real memory, and saves copying a large table later.
	s.pages = make([]Page, 0, l.count+min(l.count, MaxUnlisted)+len(files))
	s.rows = newRowIndex(l.count)
	// lastFile is the position of the last file that has listed each page.
	lastFile := make([]int32, l.count)
	for i, found := range files {
		file := sitemapFile{name: found.Name(), isIndex: found.Format == report.Index, pages: make([]row, 0, found.Entries)}
		for _, b := range l.blocks[found.File] {
			text := b.text.String()
			s.rows.prefetch(b.hashes)
			for n, size := range b.sizes {
				loc, lastMod := text[:size.loc], text[size.loc:size.loc+size.lastMod]
				text = text[size.loc+size.lastMod:]
				at, known := s.rows.find(b.hashes[n])
				if !known {
					at = row(len(s.pages))
					s.rows.add(b.hashes[n], at)
					s.pages = append(s.pages, Page{URL: loc, LastMod: lastMod, Listed: true, File: int32(i)})
				} else if date.Compare(lastMod, s.pages[at].LastMod) > 0 {
					s.pages[at].LastMod = lastMod
				}
				if !known || lastFile[at] != int32(i) {
					file.pages = append(file.pages, at)
				}
				lastFile[at] = int32(i)
			}
		}
		s.files = append(s.files, file)
	}
	s.listed = len(s.pages)
}
