package walk

import (
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxUnservedInARow is how many files in a row a host may fail to serve before the walk stops asking it.
const maxUnservedInARow = 20

// noteAnswer keeps the count of the files in a row that a host has failed to serve.
func (w *Walk) noteAnswer(f *File) {
	switch origin := f.facts.URL.Origin; {
	case f.isGivenUp:
	case f.isUnserved():
		w.unservedInARow[origin]++
	default:
		delete(w.unservedInARow, origin)
	}
}

// isUnserved reports whether the server was too busy to send the file, or did not answer at all.
func (f *File) isUnserved() bool {
	if fetched.IsBusy(f.facts.Reply.Status) {
		return true
	}
	if f.trouble == nil || f.trouble.Failure == nil {
		return false
	}
	failure := f.trouble.Failure
	return failure.Problem == fetched.Timeout || failure.Problem == fetched.TooSlow || failure.Cause == "no-answer" || failure.Cause == "unreachable"
}

// giveUpIfSilent leaves a file unread if its host has stopped answering. The walk
// decides that in discovery order, so the result does not depend on timing.
func (w *Walk) giveUpIfSilent(f *File) {
	if !f.opened && w.unservedInARow[f.facts.URL.Origin] >= maxUnservedInARow {
		f.opened, f.isGivenUp = true, true
		f.facts.Format = report.UnknownFormat
		f.facts.Failure = &fetched.Failure{Problem: fetched.TooSlow, Cause: "host", URL: f.facts.URL.String()}
	}
}
