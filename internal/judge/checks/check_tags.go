package checks

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/spell"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxOptionalBytes is Yandex's limit on lastmod, changefreq and priority.
const maxOptionalBytes = 100

// recovered marks a tag whose shape is the scanner's guess.
const recovered = xmlscan.Damaged | xmlscan.Implied

type tagState struct {
	overflow      Added
	rootSpaceTold bool
	// soundName is the last entry tag whose namespace was found right, unless one has been declared since.
	soundName *xmlscan.Name
	// foreign is the finding of foreign tags, and foreignNames the first few of them.
	foreign      Added
	foreignNames []string
	lastForeign  *xmlscan.Name
}

// checkTags judges the entry's structure and its optional values, and reports whether it has a URL to judge.
func (c *checker) checkTags() bool {
	e := c.entry
	if e.Name != nil && e.Name != c.soundName && !c.checkEntryName() {
		return false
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
			c.sawExtension = true
			c.checkForeign(tag)
		case tag.Flaws&recovered != 0 && tag.Text == "" || tag.Flaws&xmlscan.Damaged != 0:
		case tag.Role.IsField():
			hit := c.atField(catalogue.TagRepeated, tag, tag.Span, tag.Name.Raw)
			hit.NoRepair = hit.InLoc && tag.Text != c.loc
			c.raise(hit)
		default:
			c.checkUnexpected(tag, parse.FieldNames[parse.Loc:])
		}
	}
	if e.Field(parse.Loc) == nil {
		c.checkMissingLoc(damaged)
	}
	return c.loc != ""
}

// checkEntryName reports whether the engines would take the entry's own tag for one.
func (c *checker) checkEntryName() bool {
	name := c.entry.Name
	if c.entry.Misspelt {
		added := c.flag(catalogue.TagUnexpected, "unknown", c.entry.Span, name.Raw)
		c.suggestName(added, name, []string{c.itemName()})
		c.loseEntry(catalogue.TagUnexpected, "unknown")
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

// loseEntry costs every engine the entry, for a finding whose rule usually costs less.
func (c *checker) loseEntry(rule *catalogue.Rule, cause string) {
	c.lose(c.number, c.findingOf(&Hit{Rule: rule, Cause: cause}), catalogue.AllEngines)
}

func (c *checker) itemName() string {
	if c.isIndex() {
		return "sitemap"
	}
	return "url"
}

func (c *checker) checkMissingLoc(damaged bool) {
	switch e := c.entry; {
	case damaged || e.CutShort && len(e.Tags) == 0:
		// The XML fault is the cause.
	case e.Name == nil:
		c.flag(catalogue.TagMissing, "link", e.Span, "")
	default:
		c.flag(catalogue.TagMissing, "loc", e.Span, e.Name.Raw)
	}
}

// atField starts a hit whose cause is the field's name.
func (c *checker) atField(rule *catalogue.Rule, tag *parse.Tag, span xmlscan.Span, value string) *Hit {
	hit := c.at(rule, parse.FieldNames[tag.Role], span, value)
	hit.InLoc = tag.Role == parse.Loc
	if !hit.InLoc {
		hit.Wording = "optional"
	}
	return hit
}

func (c *checker) checkField(tag *parse.Tag, index int) {
	switch {
	case int(tag.End) > index+1:
		inner := &c.entry.Tags[index+1]
		if inner.Flaws&recovered == 0 {
			hit := c.atField(catalogue.TagNested, tag, inner.Span, inner.Name.Raw)
			hit.NoRepair = hit.InLoc && tag.Text != ""
			c.raise(hit).With(words.Text("tag", tag.Name.Raw))
		}
		if tag.Role == parse.Loc {
			c.loc = "" // what is left of it is not the URL
		}
		return
	case tag.Text == "":
		if tag.Flaws&recovered == 0 {
			hit := c.atField(catalogue.TagEmpty, tag, tag.Span, tag.Name.Raw)
			hit.NoRepair = hit.InLoc
			c.raise(hit)
		}
		return
	case tag.Role == parse.Loc:
		return
	case len(tag.Text) > maxOptionalBytes && c.entry.Name != nil:
		c.raise(c.atField(catalogue.TagTooLong, tag, tag.TextSpan, tag.Text)).With(words.Text("tag", tag.Name.Raw))
	}
	c.checkValue(tag)
}

// Stray implements [parse.Observer].
func (c *checker) Stray(tag *parse.Tag) {
	switch {
	case tag.Name == nil:
		c.flagValue(catalogue.TagUnexpected, "text", tag)
	case tag.Role == parse.Foreign:
		c.checkForeign(tag)
	default:
		c.checkUnexpected(tag, []string{c.itemName()})
	}
}

// checkUnexpected reports a tag that stands where one of expected should.
func (c *checker) checkUnexpected(tag *parse.Tag, expected []string) {
	switch local := tag.Name.Local; {
	case tag.Name.Malformed: // the XML fault is the cause
	case tag.Role.IsExtension():
		c.flagTag(catalogue.TagUnexpected, "extension", tag)
	case local == "sitemap" && c.File.Format == report.URLSet:
		c.flagLoose("sitemap-in-urlset", tag)
	case local == "url" && c.isIndex():
		c.flagLoose("url-in-index", tag)
	case tag.Role == parse.Loc:
		c.flagLoose("misplaced", tag)
	case tag.Role != parse.Unknown || slices.Contains(parse.FieldNames[:], local) || local == "urlset" || local == "sitemapindex":
		c.flagTag(catalogue.TagUnexpected, "misplaced", tag)
	default:
		c.suggestName(c.flagTag(catalogue.TagUnexpected, "unknown", tag), tag.Name, expected)
	}
}

// flagLoose reports a tag whose URL is in no entry, so that fix can only hand it back.
func (c *checker) flagLoose(cause string, tag *parse.Tag) {
	hit := c.at(catalogue.TagUnexpected, cause, tag.Span, tag.Name.Raw)
	hit.NoRepair = true
	c.raise(hit)
}

func (c *checker) suggestName(added Added, name *xmlscan.Name, candidates []string) {
	if added.example == nil {
		return
	}
	near, ok := spell.Nearest(name.Local, candidates)
	// The name may be spelt out, as in <lastModified> and <location>.
	if i := slices.IndexFunc(candidates, func(short string) bool { return strings.HasPrefix(strings.ToLower(name.Local), short) }); !ok && i >= 0 {
		near, ok = candidates[i], true
	}
	if ok {
		added.Note("finding.note.near-tag", words.Text("right", strings.TrimSuffix(name.Raw, name.Local)+near))
	}
}

func (c *checker) checkForeign(tag *parse.Tag) {
	const namesShown = 4
	if tag.Name.Unbound {
		return
	}
	// Most tags of a file with extensions come here, only to be counted.
	if f := c.foreign.finding; f != nil && len(c.policy.Ignore) == 0 && !c.hasRoom(f) {
		f.Count++
	} else if added := c.flagTag(catalogue.TagUnknown, "foreign", tag); added.finding != nil {
		c.foreign = added
	}
	if tag.Name != c.lastForeign && len(c.foreignNames) < namesShown && !slices.Contains(c.foreignNames, tag.Name.Raw) {
		c.foreignNames = append(c.foreignNames, tag.Name.Raw)
	}
	c.lastForeign = tag.Name
}

func (c *checker) endTags() {
	if len(c.foreignNames) > 0 {
		c.foreign.With(words.Text("names", "<"+strings.Join(c.foreignNames, ">, <")+">"))
	}
}
