package incident

import (
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/report"
)

// renames has the files that this run is the first to find. If one of them cannot be
// read, it may be the new name of a file that has just disappeared.
type renames struct {
	byPath map[string]*report.File
	// unread is one that could not be read, and failing one for which the server failed.
	unread, failing string
	someWereRead    bool
}

func pathOf(source string) string {
	if address, problem := weburl.Parse(source); problem == weburl.None {
		return address.RequestURI()
	}
	return source
}

func (r *renames) add(file *report.File, facts File) {
	r.byPath[pathOf(file.Source)] = file
	switch {
	case file.Complete:
		r.someWereRead = r.someWereRead || file.Format != report.Index
	case facts.Failing:
		r.failing = file.Source
	default:
		r.unread = file.Source
	}
}

// unreadSuccessorOf gives the new, unread file that may have replaced a file which has
// disappeared, or "" if there is none. When a whole site moves to another host, each file keeps
// its path. A dead file there replaces only the file with the same path.
func (r *renames) unreadSuccessorOf(source string) string {
	same := r.byPath[pathOf(source)]
	switch {
	case same != nil && same.Complete:
		return ""
	case same != nil:
		return same.Source
	case r.failing != "":
		return r.failing
	case r.someWereRead:
		return ""
	}
	return r.unread
}
