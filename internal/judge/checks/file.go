// Package checks finds the faults that the catalogue names. A check gets plain
// data and a stream of entries, and does no I/O. Each topic has a file, and a
// type that holds what it must remember from entry to entry.
package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// FileCheck applies the rules to one file in one pass. It allocates nothing for a clean entry.
type FileCheck struct {
	pass
	content    contentCheck
	xml        xmlCheck
	tags       tagCheck
	address    urlCheck
	location   locationCheck
	extensions extensionCheck
	errorPages errorPageCheck
}

// Checked is what is left of a file once it has been read.
type Checked struct {
	Findings *findings.Collector
	// Log is nil once the run has merged the file, unless the pages are to be audited.
	Log *EntryLog
	// References is nil unless the pages are to be audited.
	References *References

	file    *fetched.File
	content fetched.Content
	// isEmpty says that the file is well-formed and has no entries.
	isEmpty bool
	// links is nil if no entry has hreflang links.
	links *linkLog
	summary
	// stylesheet is nil unless the file names one on its own origin.
	stylesheet *stylesheet
}

// StartFile judges how a file came, and all that stands before its first entry.
// The reader is nil if the file has no content.
// It may be called from several goroutines at once.
func (r *Run) StartFile(file *fetched.File, reader *parse.Reader) *FileCheck {
	c := &FileCheck{pass: pass{Collector: findings.NewCollector(r.policy, file.URL), policy: r.policy, home: r.home, file: file, reader: reader, log: newEntryLog()}}
	p := &c.pass
	if r.auditsPages {
		p.references = new(References)
	}
	c.errorPages = newErrorPageCheck(p)
	c.content = contentCheck{pass: p}
	c.xml = xmlCheck{pass: p}
	c.tags = tagCheck{pass: p, values: valueCheck{pass: p}}
	c.address = urlCheck{pass: p}
	c.location = newLocationCheck(p)
	c.extensions = newExtensionCheck(p)

	p.checkDownload()
	if file.HoldsSitemap {
		c.content.checkStart()
		reader.Observer = observer{c}
	}
	return c
}

// Entry judges the next entry.
func (c *FileCheck) Entry(e *parse.Entry) {
	c.entries++
	c.entry, c.number = e, c.entries
	c.url.Origin, c.hash = "", 0
	place := e.Span
	if loc := e.Field(parse.Loc); loc != nil {
		c.loc = loc.Text
		place = loc.Place()
	}
	if len(c.xml.pending) > 0 {
		c.xml.flushFaults()
	}
	if c.entries == entry.MaxEntries+1 {
		c.content.checkCount()
	}
	hasExtension := c.tags.checkEntry()
	if loc := e.UsableLoc(); loc != nil && c.address.checkURL(loc) {
		c.hash = c.url.Hash()
		c.location.checkLocation(loc)
		c.errorPages.checkName(loc)
	}
	c.summary.addToDigest(c.hash)
	if hasExtension && (c.file.Parent != nil || c.file.NamedBy != nil) {
		c.summary.addExtensionsToDigest(e)
	}
	if hasExtension {
		c.extensions.checkEntry()
	}
	c.log.add(c.hash, place, c.loc, c.reader.PastRoot())
	c.Ledger.EntriesRead = c.entries
	c.number, c.loc = 0, ""
}

// End judges the file as a whole. The reader must still be open.
func (c *FileCheck) End(content fetched.Content) *Checked {
	c.xml.flushFaults()
	if trouble := content.Trouble; trouble != nil {
		if c.file.HoldsSitemap && trouble.Garbles() {
			c.forgetContent()
		}
		c.checkTrouble(trouble)
	}
	c.adviseIfElsewhere()
	if c.file.HoldsSitemap {
		c.content.end(content)
		c.tags.end()
		c.location.end()
		c.tags.values.end()
		c.extensions.end()
		c.errorPages.end()
	}
	isEmpty := c.file.HoldsSitemap && content.Complete() && c.entries == 0 && !c.xml.mayHideEntries
	checked := &Checked{Findings: c.Collector, Log: c.log, file: c.file, content: content, isEmpty: isEmpty,
		References: c.references, summary: c.summary}
	checked.References.seal()
	if c.file.HoldsSitemap {
		checked.stylesheet = c.checkStylesheet()
		c.checkFrozenCopy()
	}
	if links := c.extensions.hreflang.links; len(links.spans) > 0 {
		links.takePages(c.log)
		checked.links = &links
	}
	return checked
}

// forgetContent drops what was found in bytes that cannot be trusted.
func (c *FileCheck) forgetContent() {
	c.ForgetContent()
	c.log.reset()
	c.extensions.hreflang.links = linkLog{}
	c.location.origins = nil
	c.errorPages.suspects = nil
	c.summary = summary{}
	if c.references != nil {
		c.references = new(References)
	}
}

// observer passes on what the parser meets outside an entry's tags.
type observer struct{ *FileCheck }

func (o observer) Fault(fault *xmlscan.Fault) { o.xml.noteFault(fault) }

func (o observer) Stray(tag *parse.Tag) { o.tags.checkStray(tag) }

func (o observer) Declared(attr *xmlscan.Attr) {
	o.tags.checkDeclaration(attr)
	o.extensions.noteDeclaration(attr)
}
