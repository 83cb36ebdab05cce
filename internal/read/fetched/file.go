// Package fetched describes, as plain data, what came of asking for a sitemap,
// a robots.txt or a page. The packages that fetch fill it in, and those that
// judge read it, so neither needs to import the other.
package fetched

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/report"
)

// File is a sitemap as it was found. It does not change once its content is being read.
type File struct {
	// Source is the path or URL that is read.
	Source string
	// URL is the address that named the file, and Final is the one after redirects.
	// They are zero for a local file whose address is unknown.
	URL, Final weburl.URL
	// Parent is the index that named the file, and NamedBy is the robots.txt that did.
	Parent  *File
	NamedBy *Robots
	// ParentEntry is the entry of Parent that named the file. It counts from 1.
	ParentEntry int
	// Hosts are the robots.txt files of the site and of every host on the way to the file.
	Hosts []*Robots

	// Failure is why there is no content: a *Failure, ErrNoURL or the context's error.
	Failure error
	Reply   Reply
	Format  report.Format

	// Guessed says that no file names this exact address: it is a usual name, or
	// was repaired from an invalid one.
	Guessed bool
	// Inferred says that a folder's address was taken from its own files.
	Inferred bool
	// HoldsSitemap says that the content is a sitemap, whatever the reply's status.
	HoldsSitemap bool
	// IsAlias says that the file redirects to another that the walk reads, so it is not read itself.
	IsAlias bool
}

// Reply is what the server said before the content. It is zero for the
// target's own file and for standard input.
type Reply struct {
	Status int
	// RedirectStatus is that of the first redirect followed, or 0.
	RedirectStatus int
	ContentType    string
	// Encoded says that the server compressed the content for the transfer.
	Encoded bool
	// UnaskedEncoding is the compression that the server used although it was not offered, or empty.
	UnaskedEncoding string
	// CacheAge is how long a cache says that it has held the reply, or 0.
	CacheAge time.Duration
	// Header is kept only for a file that no index named.
	Header http.Header
}

// HasBadStatus reports whether there was a reply, with another status than 200.
func (r Reply) HasBadStatus() bool { return r.Status != 0 && r.Status != http.StatusOK }

// IsLocked reports whether the address led to a page that asks for a password, in place of a sitemap.
func (f *File) IsLocked() bool {
	return f.Reply.RedirectStatus != 0 && !f.HoldsSitemap && f.Final.IsSignIn()
}

// ErrNoURL is the Failure of a target that was meant as a URL and is none.
var ErrNoURL = errors.New("not an absolute http(s) URL")

// Name is the Source with any password masked.
func (f *File) Name() string { return weburl.Redact(f.Source) }

// Addresses are those by which the file is known: none, one or two.
func (f *File) Addresses() []weburl.URL {
	switch {
	case f.URL.IsZero():
		return nil
	case f.Final.IsZero() || f.Final.Key() == f.URL.Key():
		return []weburl.URL{f.URL}
	}
	return []weburl.URL{f.URL, f.Final}
}

// RobotsOf is the robots.txt of an origin among Hosts, or nil.
func (f *File) RobotsOf(origin weburl.Origin) *Robots {
	if i := slices.IndexFunc(f.Hosts, func(r *Robots) bool { return r.URL.Origin == origin }); i >= 0 {
		return f.Hosts[i]
	}
	return nil
}

// IsNamedInRobots reports whether the robots.txt of origin names the file or an index above it.
func (f *File) IsNamedInRobots(origin weburl.Origin) bool {
	robots := f.RobotsOf(origin)
	for file := f; robots != nil && file != nil; file = file.Parent {
		for _, address := range file.Addresses() {
			if robots.Named[address.Key()] {
				return true
			}
		}
	}
	return false
}

// Content is what is known of a file once it has been read.
type Content struct {
	// Entries counts every entry, valid or not.
	Entries int
	// Bytes is the size after decompression.
	Bytes int64
	// Trouble is why the file was not read to its end. It is nil if it was.
	Trouble *Trouble
}

// Complete reports whether the file was read to its end.
func (c Content) Complete() bool { return c.Trouble == nil }

// Progress is how far a run has come. The totals grow as more is discovered.
type Progress struct {
	Files, TotalFiles int
	URLs              int
	Pages, TotalPages int
}
