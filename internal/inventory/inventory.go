// Package inventory reads a target into its entries, with the file of each, and
// says which files were not read whole and why. It applies no rule. Every
// command that needs a site's URLs gets them here, so they all agree.
package inventory

import (
	"cmp"
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/report"
)

// Options say what to read, and who is told of it. Start from [Defaults].
type Options struct {
	walk.Options
	// OnEntry gets every entry of every file but indexes, valid or not, one at
	// a time and in order. Its error ends the reading.
	OnEntry func(Entry) error
	// WithLoose also gives OnEntry each <loc> that is outside any entry, even in an index.
	WithLoose bool
	// OnProgress may be called from several goroutines at once.
	OnProgress func(fetched.Progress)
}

// Defaults are the options of the command line without flags.
func Defaults() Options { return Options{Options: walk.Options{Fetch: fetch.Defaults()}} }

// Start begins the walk of a target, for [Take]. Close the walk after use.
func Start(ctx context.Context, target string, options Options) (*walk.Walk, error) {
	return walk.Start(ctx, target, options.Options)
}

// Inventory is the files of a target, once they have been read.
type Inventory struct {
	// Robots is the robots.txt of a site or a folder. It is nil for other targets.
	Robots *fetched.Robots
	// Files are in discovery order, an index before its children.
	Files []File
	// Gaps are the files that may list pages which were not seen.
	Gaps []Gap
}

// File is all that is known of a sitemap but its entries.
type File struct {
	*fetched.File
	fetched.Content
	*fetched.Relations
}

// Complete reports whether every page that the target lists was seen.
func (inv *Inventory) Complete() bool { return len(inv.Gaps) == 0 }

// URLs counts the entries of all files but indexes.
func (inv *Inventory) URLs() int {
	count := 0
	for _, file := range inv.Files {
		if file.Format != report.Index {
			count += file.Entries
		}
	}
	return count
}

// Read reads a target. A file that cannot be read is a gap, and no error. The
// error says that there was nothing to read, or is that of OnEntry or of ctx.
func Read(ctx context.Context, target string, options Options) (*Inventory, error) {
	w, err := Start(ctx, target, options)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	inv, err := Take(ctx, w, options, nil)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return inv, nil
}
