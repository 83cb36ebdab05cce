package incident

import (
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// Observation is what a run saw.
type Observation struct {
	Site model.Site
	Run  int64
	At   time.Time
	// Reports is nil if the run failed. A finding of the sampled pages has an example for each of its pages.
	Reports map[words.Lang]*report.Report
	// Files has what the report does not say of each sitemap.
	Files  map[string]File
	Robots Robots
	Home   Home
	// URLs is nil if they could not be compared.
	URLs  *URLs
	Pages Pages
	// Limits has the files that a limit applies to.
	Limits map[string]Limit
	// Failure says why the site could not be watched, wholly or in part. It may be nil.
	Failure *words.Message
}

// File is the result of reading one sitemap.
type File struct {
	// Failing says that the server gave no answer, or an error that may pass, such as a 503.
	Failing bool
	// Series numbers the series that the file is a shard of, from 1.
	Series int
	// Skipped counts the entries of an index that led to no file.
	Skipped int
	// Hash adds up the hashes of its URLs and their lastmod values.
	Hash uint64
}

// Robots is the result of asking for the site's robots.txt.
type Robots struct {
	Source string
	// Trouble says why the reply was no robots.txt. It is nil if it was one.
	Trouble *words.Message
	// Failing is as for a File.
	Failing bool
	// Named are the sitemaps that it names.
	Named []string
}

// Home is the result of asking for the site's home page.
type Home struct {
	Answer HomeAnswer
	URL    string
	// Why says what is wrong with it, as a clause. It is zero if nothing is.
	Why words.Message
	// WasRead says that the server gave a page, even if that is not the real one.
	WasRead bool
	// IsListed says that a sitemap lists it.
	IsListed bool
}

// HomeAnswer is how a home page answered.
type HomeAnswer uint8

// The answers.
const (
	// HomeNotAsked is the answer of a site that is watched by the address of its sitemap, or that could not be reached.
	HomeNotAsked HomeAnswer = iota
	HomeWorks
	// HomeDoubtful is a refusal, a placeholder or a redirect to another site. Visitors may still get what they should.
	HomeDoubtful
	// HomeGone is a 404, an empty page or the server's list of files.
	HomeGone
	// HomeFails is a server error, a redirect loop or no answer.
	HomeFails
)

// URLs compares the site's URLs with those of the run before. The entries of feeds
// and news sitemaps, which are meant to leave, are not counted.
type URLs struct {
	// Before and Now include the URLs of the files that could not be read.
	Before, Now int
	Removed     int
	// Missing counts the URLs of the open drop that have still not returned.
	Missing int
}

// Pages says which pages were fetched.
type Pages struct {
	// Sample is how many were fetched as part of the sample. It is 0 if the audit did not finish.
	Sample int
	// Revisited were fetched on top of those, because they had a fault.
	Revisited []string
	// Skipped had a fault and are still listed, but could not be fetched, as when robots.txt blocks them.
	Skipped []string
	// ListsOwn says that some sitemap lists a page at the site's own address.
	ListsOwn bool
	// All says that the sample was the whole site.
	All bool
}

// Limit is how a file stands against its limits.
type Limit struct {
	Size model.Size
	// Prediction is nil where there is no forecast.
	Prediction *forecast.Prediction
}

func (o Observation) report() *report.Report { return o.Reports[words.English] }

func (o Observation) today() int { return model.Day(o.At) }

// isUnread reports whether a sitemap gave nothing that can be judged.
func (o Observation) isUnread(file *report.File) bool {
	return file.Format != report.Robots && !file.Complete && (file.Entries == 0 || o.Files[file.Source].Failing)
}

// isFailing reports whether the server failed to answer for something.
func (o Observation) isFailing() bool {
	for _, file := range o.Files {
		if file.Failing {
			return true
		}
	}
	return o.Robots.Failing && len(o.Files) == 0
}

// ReadNothing reports whether no sitemap could be read. An index alone does not count as read while the
// server fails for its children, because an index is often a static or cached file.
func (o Observation) ReadNothing() bool {
	failing := o.isFailing()
	return !slices.ContainsFunc(o.report().Files, func(file report.File) bool {
		return file.Format != report.Robots && !o.isUnread(&file) && (file.Format != report.Index || !failing)
	})
}
