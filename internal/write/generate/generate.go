// Package generate makes a sitemap from a source: it tidies each row, and
// publishes them all or, if any is bad, none.
package generate

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// Options say what to make.
type Options struct {
	// Source.Folder is where the result is published, or zero for the first URL's origin.
	Source source.Options
	// Publish.URL follows from Source.Folder.
	Publish          publish.Options
	Format           publish.Format
	Include, Exclude []weburl.Glob
	Order            date.Order
	SkipInvalid      bool
}

// Result is what came of a run.
type Result struct {
	Pages int
	// Published is nil if nothing was written, and Refusal then says why.
	Published *publish.Result
	Refusal   words.Message
	// Problems are the first bad rows and the gaps in the source.
	Problems []words.Message
	// Notes say how the source was read, and what was changed or left out.
	Notes []words.Message
}

// ParseFolder reads the address of the folder that a sitemap is published in.
func ParseFolder(text string) (weburl.URL, error) {
	u, problem := weburl.Parse(text)
	if problem != weburl.None || u.Traits&(weburl.Query|weburl.Fragment) != 0 {
		return u, words.Fail("generate.bad-url", words.Text("value", text))
	}
	path := u.CleanPath()
	if publish.Stem(path) != path { // the address of the sitemap itself
		path = u.Dir()
	}
	return u.WithRest(strings.TrimSuffix(path, "/") + "/"), nil
}

// Run reads target and publishes its pages. Bad input is told in the Result;
// the error is for a source that cannot be read or a folder that cannot be written.
func Run(ctx context.Context, target string, options Options) (*Result, error) {
	g := &generator{Options: options, cancelled: ctx.Err, set: publish.NewSet(options.Format)}
	g.heldConflicts = map[int][]tidy.Fault{}
	defer g.set.Close()
	defer g.waiting.Close()
	g.tidier = tidy.Tidier{Order: options.Order, Now: options.Source.Now()}
	if !options.Source.Folder.IsZero() {
		g.publishAt(options.Source.Folder)
	}
	options.Source.Folder = addressOf(target, options.Publish.Dir, options.Source.Folder)
	options.Source.Exclude = g.isExcluded
	if err := source.Read(ctx, target, options.Source, g); err != nil {
		return nil, err
	}
	if err := g.release(); err != nil {
		return nil, err
	}
	if err := g.findFalseRemovals(ctx); err != nil {
		return nil, err
	}
	result := &Result{Pages: g.set.Len(), Problems: g.allProblems(), Refusal: g.refusal(), Notes: g.allNotes()}
	if result.Refusal.Key != "" {
		return result, nil
	}
	var err error
	result.Published, err = g.set.Publish(ctx, g.Publish)
	return result, err
}

// addressOf is that of a built site, given that of out. They are the same unless
// out is a folder within it: "site/blog" at "/blog/" puts "site" at "/".
func addressOf(site, out string, outAddress weburl.URL) weburl.URL {
	site, _ = filepath.Abs(site) // without a working directory, nothing is within anything
	out, _ = filepath.Abs(out)
	within, isWithin := strings.CutPrefix(out, site+string(filepath.Separator))
	above, fits := strings.CutSuffix(outAddress.Path(), "/"+weburl.Normalize(filepath.ToSlash(within))+"/")
	if !isWithin || !fits {
		return outAddress
	}
	return outAddress.WithRest(above + "/")
}

// generator is one run. It is the source's sink.
type generator struct {
	Options
	notebook
	backlog
	cancelled  func() error
	set        *publish.Set
	tidier     tidy.Tidier
	page       weburl.URL
	rows       int
	blindSpots source.BlindSpots
}

func (g *generator) publishAt(folder weburl.URL) {
	g.tidier.Origin = folder.Origin
	g.tidier.Dir = folder.Path()
	g.Publish.URL = folder.Raw
}

// Row takes a row of the source.
func (g *generator) Row(row *source.Row) error {
	const often = 4096
	g.rows++
	if g.rows%often == 0 && g.cancelled() != nil {
		return g.cancelled()
	}
	if row.Fault.Key != "" {
		g.bad(row.Place, row.Fault)
		return nil
	}
	if g.mustWait(row) {
		return g.hold(row)
	}
	return g.add(row)
}

func (g *generator) add(row *source.Row) error {
	if fault := g.tidier.Loc(row.Loc, &g.page); fault != nil {
		g.bad(row.Place, fault.Why)
		return nil
	}
	if g.tidier.Origin == "" {
		g.publishAt(g.page.WithRest("/"))
	}
	if g.isExcluded(g.page) || len(g.Include) > 0 && !matches(g.Include, g.page) {
		g.Omit(source.Excluded)
		return nil
	}
	if g.page.Origin != g.tidier.Origin || len(g.tidier.Dir) > 1 && !strings.HasPrefix(g.page.CleanPath(), g.tidier.Dir) {
		g.bad(row.Place, words.New("generate.outside", tidy.Value(row.Loc), words.Text("folder", g.Publish.URL)))
		return nil
	}
	g.dropUnsupported(&row.Entry, g.Format)
	g.tidier.Values(&row.Entry, &g.page)
	if at := slices.IndexFunc(g.tidier.LeftOut, func(f tidy.Fault) bool { return !f.IsImpossibleDate() }); at >= 0 {
		g.bad(row.Place, g.tidier.LeftOut[at].Why)
		return nil
	}
	g.countChanges(&g.tidier)
	g.countConflicts(row.Conflicts)
	_, merged, err := g.set.Add(&row.Entry)
	if merged {
		g.changed.Add(catalogue.URLDuplicate, 1)
	} else if errors.Is(err, publish.ErrTooLarge) {
		g.bad(row.Place, words.New("publish.entry-too-large"))
		return nil
	}
	return err
}

func (g *generator) isExcluded(u weburl.URL) bool { return len(g.Exclude) > 0 && matches(g.Exclude, u) }

func matches(globs []weburl.Glob, u weburl.URL) bool {
	return slices.ContainsFunc(globs, func(glob weburl.Glob) bool { return glob.Match(u.Path()) })
}

func (g *generator) refusal() words.Message {
	switch {
	case g.undecided.Key != "":
		return g.undecided
	case g.badRows > 0 && (!g.SkipInvalid || g.set.Len() == 0):
		if g.set.Len() == 0 {
			return words.New("generate.refusal.no-good-row")
		}
		return words.New("generate.refusal.bad-rows", words.Count(g.badRows))
	case g.set.Len() == 0:
		return words.New("generate.refusal.no-urls")
	case len(g.gaps) > 0 && !g.SkipInvalid:
		return words.New("generate.refusal.gaps")
	}
	return words.Message{}
}
