// Package generate makes a sitemap from its sources: it tidies each row, and
// publishes them all or, if any is bad, none.
package generate

import (
	"context"
	"slices"
	"strings"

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
	// SplitBy is ByPath, BySource, the name of a column, or empty.
	SplitBy string
	// TranslationKey names the column whose value the translations of a page share.
	TranslationKey  string
	DefaultLanguage string
	// Template is nil if the rows have their own addresses.
	Template *source.Template
	// State is the file for source.ContentDates.
	State string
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

// Run reads the targets and publishes their pages. Bad input is reported in the Result;
// the error is for a source that cannot be read or a folder that cannot be written.
func Run(ctx context.Context, targets []string, options Options) (*Result, error) {
	g := &generator{Options: options, cancelled: ctx.Err, set: publish.NewSet(options.Format)}
	g.sections = newSections()
	defer g.set.Close()
	defer g.waiting.Close()
	g.tidier = tidy.Tidier{Order: options.Order, Now: options.Source.Now()}
	if !options.Source.Folder.IsZero() {
		g.publishAt(options.Source.Folder)
	}
	if err := g.loadState(); err != nil {
		return nil, err
	}
	if err := g.readSources(ctx, targets); err != nil {
		return nil, err
	}
	if err := g.findFalseRemovals(ctx); err != nil {
		return nil, err
	}
	g.findPagesWithoutLanguage()
	result := &Result{Pages: g.set.Len(), Problems: g.allProblems(), Refusal: g.refusal()}
	if result.Refusal.Key == "" {
		result.Refusal = g.whyNotOverSource(targets)
	}
	if result.Refusal.Key != "" {
		result.Notes = g.sourceNotes()
		return result, nil
	}
	g.notes = append(g.sourceNotes(), g.changeNotes()...)
	if err := g.complete(); err != nil {
		return nil, err
	}
	result.Notes = slices.Concat(g.notes, g.formatNotes())
	write := func() (err error) {
		result.Published, err = g.set.Publish(ctx, g.Publish)
		if err == nil {
			result.Notes = append(result.Notes, g.goneNotes(result.Published.Previous, result.Pages)...)
		}
		return err
	}
	if g.state != nil {
		return result, g.state.SaveWith(write)
	}
	return result, write()
}

// complete does what needs every row: merging, dating, linking and dividing.
func (g *generator) complete() error {
	losses, err := g.set.Merge()
	if err != nil {
		return err
	}
	for _, loss := range losses {
		g.Note(loss.Message())
	}
	if g.state != nil {
		if err := g.dateByContent(); err != nil {
			return err
		}
	}
	if g.SplitBy != "" {
		g.divide()
	}
	return g.linkTranslations()
}

// generator is one run. It is the source's sink.
type generator struct {
	Options
	notebook
	backlog
	languages
	contentDates
	sections sections
	// target is the source that is being read.
	target     string
	cancelled  func() error
	set        *publish.Set
	tidier     tidy.Tidier
	page       weburl.URL
	rows       int
	blindSpots source.BlindSpots
	hasCrawled bool
	withheld   withheldPages
	// isShrinkingExplained says that a gap or a note has given the reason why the sitemap has lost most of its pages.
	isShrinkingExplained bool
	// plainLocs is reused by PlainLines.
	plainLocs []string
}

func (g *generator) publishAt(folder weburl.URL) {
	g.tidier.Origin = folder.Origin
	g.tidier.Dir = folder.Path()
	g.Publish.URL = folder.Raw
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
	case g.withoutLanguage > 0 && !g.SkipInvalid:
		return words.New("generate.refusal.own-language", words.Count(g.withoutLanguage))
	case len(g.gaps) > 0 && !g.SkipInvalid:
		return words.New("generate.refusal.gaps")
	}
	return words.Message{}
}
