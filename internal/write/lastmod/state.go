// Package lastmod dates pages by when their content changes, from a file that
// remembers a hash of each. The file is text, sorted, with a line for a page:
//
//	# sitemapctl state 1
//	/about/	6c62272e07bb0142	-
//	/chairs/	af63bd4c8601b7df	2026-03-05
//	end 2
//
// A page is known by its path, so that one file serves a staging site and the live one.
// The last line counts the pages, so that a file that has lost lines is noticed.
package lastmod

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	headPrefix = "# sitemapctl state "
	version    = 1
	endPrefix  = "end "
	noDate     = "-"
	hashDigits = 16
)

// page is a line of the file. Its day is empty until it first changes.
type page struct {
	path, day string
	digest    uint64
}

func byPath(a, b page) int { return strings.Compare(a.path, b.path) }

// State is the file as it was found, and the pages of this run.
type State struct {
	path string
	// stored is the file's content, which is empty on the first run.
	stored      string
	before, now []page
	// Changed and New count the pages that this run dated.
	Changed, New int
}

// Load reads the file. If there is none, this is the first run.
func Load(path string) (*State, error) {
	s := &State{path: path}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		// Git on Windows changes the line ends, and an editor may add a byte order mark.
		s.stored = strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
		s.before, err = parse(s.stored)
	}
	if err != nil {
		return nil, words.Wrap(err, "lastmod.cannot-use", words.Text("path", path))
	}
	return s, nil
}

func parse(text string) ([]page, error) {
	head, rest, _ := strings.Cut(text, "\n")
	digits, isState := strings.CutPrefix(head, headPrefix)
	written, err := strconv.Atoi(digits)
	switch {
	case !isState || err != nil || written < 1:
		return nil, words.Fail("lastmod.not-a-state")
	case written > version:
		return nil, words.Fail("lastmod.newer")
	}
	pages := make([]page, 0, strings.Count(rest, "\n"))
	for {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if line == endPrefix+strconv.Itoa(len(pages)) && strings.TrimSpace(rest) == "" {
			return pages, nil
		}
		p, ok := parsePage(line)
		if !ok || len(pages) > 0 && byPath(pages[len(pages)-1], p) >= 0 {
			return nil, words.Fail("lastmod.damaged", words.Number("line", len(pages)+2))
		}
		pages = append(pages, p)
	}
}

func parsePage(line string) (page, bool) {
	path, rest, _ := strings.Cut(line, "\t")
	hash, day, _ := strings.Cut(rest, "\t")
	digest, err := strconv.ParseUint(hash, 16, 64)
	if day == noDate {
		day = ""
	} else if _, badDay := time.Parse(time.DateOnly, day); badDay != nil {
		return page{}, false
	}
	return page{path, day, digest}, err == nil && len(hash) == hashDigits && strings.HasPrefix(path, "/")
}

// IsFirstRun reports whether there was no file.
func (s *State) IsFirstRun() bool { return s.stored == "" }

// Len counts the pages of this run.
func (s *State) Len() int { return len(s.now) }

// Date takes each page of this run once, and gives the day on which it last changed, or nothing if that is not known.
func (s *State) Date(path string, digest uint64, today string) string {
	p := page{path: strings.Clone(path), digest: digest}
	switch at, isKnown := slices.BinarySearchFunc(s.before, p, byPath); {
	case s.IsFirstRun():
	case !isKnown:
		p.day = today
		s.New++
	case s.before[at].digest != digest:
		p.day = today
		s.Changed++
	default:
		p.day = s.before[at].day
	}
	s.now = append(s.now, p)
	return p.day
}

// KeepUnseen remembers also the pages that this run lacks. After a source that was
// read in part they may well exist, and would seem new when they come back.
func (s *State) KeepUnseen() {
	s.now = append(s.now, s.before...)
	slices.SortStableFunc(s.now, byPath)
	s.now = slices.CompactFunc(s.now, func(a, b page) bool { return a.path == b.path })
}
