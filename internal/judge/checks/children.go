package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// leastIdentical is the fewest URLs from which two equal files are reported.
// Smaller files may be equal by chance.
const leastIdentical = 10

// filesByAddress finds a merged file by the hash of the address that named it.
func (r *Run) filesByAddress() map[uint64]*Checked {
	files := make(map[uint64]*Checked, len(r.files))
	for _, c := range r.files {
		files[c.file.URL.Hash()] = c
	}
	return files
}

// compareChildren compares the children of an index with the dates that the
// index gives them, and with each other.
func (c *Checked) compareChildren(children []fetched.Child, files map[uint64]*Checked) {
	firstWith := map[uint64]*Checked{}
	for _, child := range children {
		read := files[child.URL.Hash()]
		if read == nil || child.LeadsTo != fetched.OtherFile {
			continue
		}
		c.checkChildDate(child, read)
		if !read.content.Complete() || read.content.Entries < leastIdentical || read.digest == 0 {
			continue
		}
		if first := firstWith[read.digest]; first == nil {
			firstWith[read.digest] = read
		} else if first != read {
			c.Findings.Add(occurrenceAt(child, catalogue.IndexChildrenIdentical, "identical")).
				Note("finding.note.same-as", words.Text("file", first.file.URL.Raw))
		}
	}
}

func (c *Checked) checkChildDate(child fetched.Child, read *Checked) {
	const day = 24 * 60 * 60
	if stated, known := c.childDates.of(child.Entry); known && read.newest.Unix > stated.End()+day {
		c.Findings.Add(occurrenceAt(child, catalogue.IndexLastmodStale, "stale")).
			Note("finding.note.stale-index", words.Nested("stated", words.Date(stated.Time())), words.Nested("newest", words.Date(read.newest.Time())))
	}
}

func occurrenceAt(child fetched.Child, rule *catalogue.Rule, cause catalogue.Cause) *findings.Occurrence {
	return &findings.Occurrence{Rule: rule, Cause: cause, Entry: child.Entry, Span: child.Span, Value: child.URL.Raw, Page: child.URL.Raw}
}

func (c *Checked) checkChildren(relations *fetched.Relations) {
	for _, child := range relations.Children {
		switch child.LeadsTo {
		case fetched.AbsentFile:
			c.Findings.Add(occurrenceAt(child, catalogue.ChildNotRead, "absent"))
		case fetched.SameIndex:
			c.Findings.Add(occurrenceAt(child, catalogue.IndexNested, "itself"))
		case fetched.OtherIndex:
			c.Findings.Add(occurrenceAt(child, catalogue.IndexNested, "index"))
		default:
		}
	}
	if relations.OverLimit != nil {
		addTrouble(c.Findings, relations.OverLimit)
	}
}
