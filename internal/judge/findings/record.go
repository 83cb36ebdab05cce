package findings

import (
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Record is what the collector kept of an occurrence. A check adds details
// through it, and they are dropped unless they will be shown.
type Record struct {
	// finding is set if the occurrence was its first.
	finding *Finding
	// example is set if the occurrence is kept as one.
	example *example
}

// IsFirst reports whether the occurrence began its finding.
func (r Record) IsFirst() bool { return r.finding != nil }

// IsExample reports whether the occurrence is kept as an example.
func (r Record) IsExample() bool { return r.example != nil }

// IsShown reports whether any detail of the occurrence will be shown.
func (r Record) IsShown() bool { return r.IsFirst() || r.IsExample() }

// With gives the finding's message its arguments, if this is its first occurrence.
// The message has "count" and that occurrence's "value" without being told.
func (r Record) With(args ...words.Arg) Record {
	if r.finding != nil {
		r.finding.args = append(r.finding.args, words.MapText(args, Short)...)
	}
	return r
}

// Note says what is known of this occurrence alone.
func (r Record) Note(key string, args ...words.Arg) Record {
	if r.example != nil {
		r.example.note = words.New(key, words.MapText(args, Short)...)
	}
	return r
}

// Excerpt shows the occurrence in its line.
func (r Record) Excerpt(excerpt *xmlscan.Excerpt) Record {
	if r.example != nil && excerpt != nil {
		r.example.Excerpt = trimExcerpt(excerpt)
	}
	return r
}
