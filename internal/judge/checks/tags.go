package checks

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/judge/verdict"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/spell"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// recovered marks a tag whose start or end the scanner had to guess.
const recovered = xmlscan.Damaged | xmlscan.Implied

// tagCheck judges which tags an entry has, and where.
type tagCheck struct {
	*pass
	values valueCheck
	// rootSpaceReported says that the root's wrong namespace has its finding.
	rootSpaceReported bool
	// soundName is the last entry tag whose namespace was found right, unless one has been declared since.
	soundName *xmlscan.Name
	// foreign is the finding of foreign tags, and foreignNames the first few of them.
	foreign      findings.Record
	foreignNames []string
	lastForeign  *xmlscan.Name
}

// checkEntry judges the entry's structure and its optional values, and reports whether it has a tag of another namespace.
func (c *tagCheck) checkEntry() (hasExtension bool) {
	e := c.entry
	if e.Name != nil && e.Name != c.soundName && !c.checkEntryName() {
		return false
	}
	if e.Orderly && !c.isIndex() {
		return c.checkOrderly()
	}
	var last parse.Role
	inOrder, damaged := true, false
	for i := 0; i < len(e.Tags); i = int(e.Tags[i].End) {
		tag := &e.Tags[i]
		damaged = damaged || tag.Flaws&xmlscan.Damaged != 0
		switch {
		case tag.Role.IsField() && tag == e.Field(tag.Role):
			if tag.Role < last && inOrder && e.Name != nil {
				inOrder = false
				c.flagTag(catalogue.TagOrder, "order", tag)
			}
			last = tag.Role
			c.checkField(tag, i)
		case tag.Role == parse.Foreign || tag.Role.IsExtension() && !c.isIndex():
			hasExtension = true
			c.checkForeign(tag)
		case tag.Flaws&recovered != 0 && tag.Text == "" || tag.Flaws&xmlscan.Damaged != 0:
		case tag.Role.IsField():
			c.addQuoted(c.atField(catalogue.TagRepeated, tag, tag.Span, tag.Name.Raw))
		default:
			c.checkUnexpected(tag, parse.FieldNames[parse.Loc:])
		}
	}
	if e.Field(parse.Loc) == nil {
		c.checkMissingLoc(damaged)
	}
	return hasExtension
}

// checkOrderly is checkEntry for an entry whose structure needs no judging.
func (c *tagCheck) checkOrderly() (hasExtension bool) {
	tags := c.entry.Tags
	for i := 1; i < len(tags); i = int(tags[i].End) {
		if tag := &tags[i]; tag.Role.IsExtension() {
			hasExtension = true
			c.checkForeign(tag)
		} else {
			c.values.checkValue(tag)
		}
	}
	return hasExtension
}

// checkEntryName reports whether the engines would take the entry's own tag for one.
func (c *tagCheck) checkEntryName() bool {
	name := c.entry.Name
	if c.entry.Misspelt {
		record := c.flag(catalogue.TagUnexpected, "unknown", c.entry.Span, name.Raw)
		suggestName(record, name, []string{c.itemName()})
		// This rule usually costs nothing, but no engine takes the tag for an entry.
		c.Ledger.LoseEntry(&verdict.Error{Rule: catalogue.TagUnexpected, Cause: "unknown", Engines: catalogue.AllEngines, Entry: c.number})
		return false
	}
	outside := func(name *xmlscan.Name) bool {
		return name.Space != entry.SitemapSpace && c.reader.Root.Space == entry.SitemapSpace
	}
	if outside(name) {
		c.flag(catalogue.NamespaceWrong, "entry", c.entry.Span, name.Raw)
		return true
	}
	for role := parse.Loc; role <= parse.Priority; role++ {
		if field := c.entry.Field(role); field != nil && outside(field.Name) {
			c.flagTag(catalogue.NamespaceWrong, "entry", field)
			return true
		}
	}
	c.soundName = name
	return true
}

func (c *tagCheck) itemName() string {
	if c.isIndex() {
		return "sitemap"
	}
	return "url"
}

func (c *tagCheck) checkMissingLoc(damaged bool) {
	switch e := c.entry; {
	case damaged || e.CutShort && len(e.Tags) == 0:
		// The XML fault is the cause.
	case e.Name == nil:
		c.flag(catalogue.TagMissing, "link", e.Span, "")
	default:
		c.flag(catalogue.TagMissing, "loc", e.Span, e.Name.Raw)
	}
}

// atField prepares an occurrence whose cause is the field's name.
func (p *pass) atField(rule *catalogue.Rule, tag *parse.Tag, span xmlscan.Span, value string) *findings.Occurrence {
	o := p.at(rule, catalogue.Cause(parse.FieldNames[tag.Role]), span, value)
	o.InLoc = tag.Role == parse.Loc
	if !o.InLoc {
		o.Wording = "optional"
	}
	return o
}

func (c *tagCheck) checkField(tag *parse.Tag, index int) {
	switch {
	case int(tag.End) > index+1:
		inner := &c.entry.Tags[index+1]
		if inner.Flaws&recovered == 0 {
			o := c.atField(catalogue.TagNested, tag, inner.Span, inner.Name.Raw)
			c.addQuoted(o).With(words.Text("tag", tag.Name.Raw))
		}
		if tag.Role == parse.Loc {
			c.loc = "" // The text that is left is not the URL.
		}
	case tag.Text == "":
		if tag.Flaws&recovered == 0 {
			c.addQuoted(c.atField(catalogue.TagEmpty, tag, tag.Span, tag.Name.Raw))
		}
	case tag.Role != parse.Loc:
		c.values.checkValue(tag)
	}
}

// checkStray judges a tag or a text that stands outside every entry.
func (c *tagCheck) checkStray(tag *parse.Tag) {
	switch {
	case tag.Name == nil && tag.Role == parse.Loc:
		c.flagValue(catalogue.TagUnexpected, "swallowed", tag)
	case tag.Name == nil:
		c.flagValue(catalogue.TagUnexpected, "text", tag)
	case tag.Role == parse.Foreign:
		c.checkForeign(tag)
	default:
		c.checkUnexpected(tag, []string{c.itemName()})
	}
}

func (c *tagCheck) checkDeclaration(attr *xmlscan.Attr) {
	space := c.reader.Root.Space
	c.soundName = nil
	if attr.Value == space && space != entry.SitemapSpace && space != "" && !c.rootSpaceReported {
		c.rootSpaceReported = true
		c.flag(catalogue.NamespaceWrong, "wrong", attr.Span, attr.Value)
	}
}

// checkUnexpected reports a tag that stands where one of expected should.
func (c *tagCheck) checkUnexpected(tag *parse.Tag, expected []string) {
	switch local := tag.Name.Local; {
	case tag.Name.Malformed: // The XML fault is the cause.
	case tag.Role.IsExtension():
		c.flagTag(catalogue.TagUnexpected, "extension", tag)
	case local == "sitemap" && c.file.Format == report.URLSet:
		c.flagLoose("sitemap-in-urlset", tag)
	case local == "url" && c.isIndex():
		c.flagLoose("url-in-index", tag)
	case tag.Role == parse.Loc:
		c.flagLoose("misplaced", tag)
	case tag.Role != parse.Unknown || slices.Contains(parse.FieldNames[:], local) || local == "urlset" || local == "sitemapindex":
		c.flagTag(catalogue.TagUnexpected, "misplaced", tag)
	default:
		suggestName(c.flagTag(catalogue.TagUnexpected, "unknown", tag), tag.Name, expected)
	}
}

// flagLoose reports a tag whose URL is in no entry, so that fix can only hand it back.
func (c *tagCheck) flagLoose(cause catalogue.Cause, tag *parse.Tag) {
	o := c.at(catalogue.TagUnexpected, cause, tag.Span, tag.Name.Raw)
	o.Unfixable = true
	c.addQuoted(o)
}

func suggestName(record findings.Record, name *xmlscan.Name, candidates []string) {
	if !record.IsExample() {
		return
	}
	near, ok := spell.Nearest(name.Local, candidates)
	// The name may be spelt out, as in <lastModified> and <location>.
	if i := slices.IndexFunc(candidates, func(short string) bool { return strings.HasPrefix(strings.ToLower(name.Local), short) }); !ok && i >= 0 {
		near, ok = candidates[i], true
	}
	if ok {
		record.Note("finding.note.near-tag", words.Text("right", strings.TrimSuffix(name.Raw, name.Local)+near))
	}
}

func (c *tagCheck) checkForeign(tag *parse.Tag) {
	const namesShown = 4
	if tag.Name.Unbound {
		return
	}
	// Most tags of a file with extensions come here, only to be counted.
	if !c.CountAgain(c.foreign) {
		if record := c.flagTag(catalogue.TagUnknown, "foreign", tag); record.IsFirst() {
			c.foreign = record
		}
	}
	if tag.Name != c.lastForeign && len(c.foreignNames) < namesShown && !slices.Contains(c.foreignNames, tag.Name.Raw) {
		c.foreignNames = append(c.foreignNames, tag.Name.Raw)
	}
	c.lastForeign = tag.Name
}

func (c *tagCheck) end() {
	if len(c.foreignNames) > 0 {
		c.foreign.With(words.Text("names", "<"+strings.Join(c.foreignNames, ">, <")+">"))
	}
}
