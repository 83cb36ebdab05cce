package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/report"
)

// Checked is what is left of a file once it has been read.
type Checked struct {
	*Sheet
	File     *walk.File
	Entries  int
	Bytes    int64
	Complete bool
	// Log is nil once the run has merged the file, unless the pages are to be audited.
	Log *Log

	// empty says that it is well-formed and has no entries.
	empty    bool
	children []listedChild
	links    links
}

// checker applies the rules to one file in one pass. It allocates nothing for a clean entry.
type checker struct {
	*Checked
	reader *parse.Reader
	// The entry being checked: its number is 0 between entries, and its URL is zero unless valid.
	entry  *parse.Entry
	number int
	loc    string
	url    weburl.URL
	hash   uint64
	hit    Hit

	// Each kind of URL has a parser, since each keeps to its own origin.
	urls, imageURLs, linkURLs weburl.Parser
	xmlState
	tagState
	placeState
	dateState
	extensionState
	hreflangState
}

// Check reads an open file to its end. It hands each entry to each, and stops if that reports false.
func Check(file *walk.File, policy *Policy, each func(*parse.Entry) bool) *Checked {
	c := &checker{Checked: &Checked{Sheet: NewSheet(policy, file.URL), File: file, Log: newLog()}, reader: file.Reader}
	if c.checkDownload() {
		c.checkStart()
		c.reader.Observer = c
		for c.entry = c.reader.Next(); c.entry != nil; c.entry = c.reader.Next() {
			c.checkEntry()
			if !each(c.entry) {
				break
			}
		}
		c.flushFaults()
		c.Bytes, c.Complete = c.reader.Stream().Size(), c.reader.Complete()
		c.checkEnd()
	}
	return c.Checked
}

func (c *checker) checkEntry() {
	c.Entries++
	c.number, c.loc, c.url.Origin, c.hash = c.Entries, "", "", 0
	loc := c.entry.Field(parse.Loc)
	place := c.entry.Span
	if loc != nil {
		c.loc, place = loc.Text, loc.Place()
	}
	if len(c.pending) > 0 {
		c.flushFaults()
	}
	if c.Entries == maxEntries+1 {
		c.checkCount()
	}
	if c.checkTags() && c.checkURL(loc) {
		c.hash = c.url.Hash()
		c.checkPlace(loc)
	}
	if c.sawExtension {
		c.checkExtensions()
	}
	c.Log.add(c.hash, place, c.loc, c.reader.PastRoot())
	c.entriesRead, c.number, c.loc = c.Entries, 0, ""
}

func (c *checker) isIndex() bool { return c.File.Format == report.Index }

// at starts a hit in the current entry, if there is one. It lasts until the next.
func (c *checker) at(rule *catalogue.Rule, cause string, span xmlscan.Span, value string) *Hit {
	// Field by field: copying a whole Hit costs a tenth of the time of a file with extensions.
	hit := &c.hit
	hit.Rule, hit.Cause, hit.Entry, hit.Span, hit.Value, hit.Page = rule, cause, c.number, span, value, c.loc
	hit.Wording, hit.Spares, hit.Level, hit.NoRepair, hit.InLoc = "", 0, "", false, false
	return hit
}

// raise adds a hit with its excerpt.
func (c *checker) raise(hit *Hit) Added {
	added := c.Add(hit)
	if added.example != nil && c.reader != nil {
		added.Excerpt(c.reader.Excerpt(hit.Span))
	}
	return added
}

func (c *checker) flag(rule *catalogue.Rule, cause string, span xmlscan.Span, value string) Added {
	return c.raise(c.at(rule, cause, span, value))
}

func (c *checker) flagValue(rule *catalogue.Rule, cause string, tag *parse.Tag) Added {
	return c.flag(rule, cause, tag.Place(), tag.Text)
}

func (c *checker) flagTag(rule *catalogue.Rule, cause string, tag *parse.Tag) Added {
	return c.flag(rule, cause, tag.Span, nameOf(tag.Name))
}

// flagFile adds a hit that has no place.
func (s *Sheet) flagFile(rule *catalogue.Rule, cause string) Added {
	return s.Add(&Hit{Rule: rule, Cause: cause})
}

func nameOf(name *xmlscan.Name) string {
	if name == nil {
		return ""
	}
	return name.Raw
}
