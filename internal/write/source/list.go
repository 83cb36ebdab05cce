package source

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// ListOptions say how to read a list of pages.
type ListOptions struct {
	// Options.URL also completes the paths of a list or table. Without it the first whole URL does.
	inventory.Options
	// Site completes the paths if neither of those does. It may be zero.
	Site weburl.URL
	// AsGenerated gives the pages of a table as generate would write them: without
	// fragments and tracking parameters, and without the rows that a crawler's
	// export marks as redirects, errors, assets or not indexable.
	AsGenerated bool
}

// Listed is one mention of a page. It may be kept. Loc is not empty, but may be invalid.
type Listed struct {
	Loc, LastMod string
	Place        Place
}

// Listing is what is known of a target besides its pages.
type Listing struct {
	// Inventory is nil if the target is a list or a table.
	Inventory *inventory.Inventory
	// Problems name the first files or rows that may hold pages which were not seen.
	Problems []words.Message
	// Notes say how a list or table was understood.
	Notes []words.Message
	// Undated says that the target is a table with no dates, or with dates whose day and month cannot be told apart.
	Undated bool
}

// Complete reports whether every page that the target names was seen.
func (l *Listing) Complete() bool { return len(l.Problems) == 0 }

// List hands each page of a target to each, in order and with its repeats. The
// target is any that check takes, or a list, a table or JSON in a file or on
// standard input. The error says that it could not be opened or understood.
func List(ctx context.Context, target string, options ListOptions, each func(Listed)) (*Listing, error) {
	l := &lister{ListOptions: options, each: each}
	err := l.read(ctx, target)
	if l.problemCount > maxNamedProblems {
		l.Problems = append(l.Problems, words.New("source.more", words.Count(l.problemCount-maxNamedProblems)))
	}
	return &l.Listing, err
}

const maxNamedProblems = 10

// lister is one call of List.
type lister struct {
	ListOptions
	Listing
	each         func(Listed)
	problemCount int
}

func (l *lister) problem(m words.Message) {
	l.problemCount++
	if l.problemCount <= maxNamedProblems {
		l.Problems = append(l.Problems, m)
	}
}

func (l *lister) read(ctx context.Context, target string) error {
	if target == "-" && l.Stdin != nil {
		return l.readStream(ctx, target, l.Stdin, false)
	}
	info, err := os.Stat(target)
	if err != nil || info.IsDir() || l.Fetch.Untrusted {
		return l.readSitemaps(ctx, target)
	}
	file, err := os.Open(target)
	if err != nil {
		return l.readSitemaps(ctx, target)
	}
	defer file.Close()
	return l.readStream(ctx, target, file, info.Mode().IsRegular())
}

func (l *lister) readStream(ctx context.Context, target string, from io.Reader, onDisk bool) error {
	rows := &listedRows{lister: l}
	r := &reader{Options: Defaults(), name: target, sink: rows, isListing: true, keepsEveryPage: !l.AsGenerated}
	file, err := table.Open(from)
	if err != nil {
		return r.unreadable(err)
	}
	defer file.Close()
	isText := file.Kind() == table.TextFile && len(file.Head()) > 0 && !isMarkup(file.Head())
	switch {
	case isText || file.Kind() == table.WorkbookFile:
		if err := r.rows(file); err != nil {
			return err
		}
		return rows.finish(target, r.isPlainList)
	case onDisk:
		return l.readSitemaps(ctx, target)
	default:
		l.Stdin = file.Unpacked()
		return l.readSitemaps(ctx, "-")
	}
}

func (l *lister) readSitemaps(ctx context.Context, target string) error {
	options := l.Options
	options.OnEntry = func(e inventory.Entry) error {
		if e.File.Format == report.Text && e.Line == 1 && isHeaderLine(e.Loc) {
			return words.Fail("source.remote-table", words.Text("source", e.File.Name()))
		}
		if e.Loc != "" {
			l.each(Listed{e.Loc, e.LastMod, Place{e.File.Name(), e.Line}})
		}
		return nil
	}
	inv, err := inventory.Read(ctx, target, options)
	if err != nil {
		return err
	}
	l.Inventory = inv
	for _, gap := range inv.Gaps {
		l.problem(Place{Source: gap.Source}.Problem(gap.Message()))
	}
	return nil
}

// isHeaderLine recognises the first line of a table that names a column of URLs among others.
func isHeaderLine(line string) bool {
	names := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t|", r) })
	return len(names) > 1 && !isAbsolute(line) && slices.ContainsFunc(names, func(name string) bool {
		h, known := headingOf(name)
		return known && h.role == locColumn
	})
}
