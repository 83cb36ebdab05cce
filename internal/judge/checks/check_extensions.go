package checks

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxSuspects bounds the declarations of misspelt namespaces that wait to be used: one for each image of an entry.
const maxSuspects = entry.MaxImages

type extensionState struct {
	// sawExtension says that the current entry has a tag of another namespace.
	sawExtension bool
	// suspects are the declarations of misspelt namespaces not yet used.
	suspects []suspect
	// unprefixed is a tag of the sitemap's own namespace within the current extension.
	unprefixed *parse.Tag
	// images and stories count those of the current entry.
	images, stories int
	newsEntries     int
	tooMuchNews     Added
}

type suspect struct {
	space   string
	span    xmlscan.Span
	excerpt *xmlscan.Excerpt
}

func (c *checker) suspectNamespace(attr *xmlscan.Attr) {
	if len(c.suspects) < maxSuspects {
		c.suspects = append(c.suspects, suspect{strings.Clone(attr.Value), attr.Span, c.reader.Excerpt(attr.Span)})
	}
}

func (c *checker) checkNamespaceInUse(tag *parse.Tag) {
	if tag.Name.Space == tag.Role.Space() {
		return
	}
	c.suspects = slices.DeleteFunc(c.suspects, func(declared suspect) bool {
		if declared.space == tag.Name.Space {
			c.Add(&Hit{Rule: catalogue.ExtensionNamespaceWrong, Cause: extensionNames[tag.Role], Span: declared.span, Value: declared.space}).
				Excerpt(declared.excerpt).With(words.Text("namespace", tag.Role.Space()))
		}
		return declared.space == tag.Name.Space
	})
}

// checkExtensions judges the tags of Google's extensions in the current entry.
func (c *checker) checkExtensions() {
	c.sawExtension, c.images, c.stories = false, 0, 0
	tags := c.entry.Tags
	for i := 0; i < len(tags); i = int(tags[i].End) {
		tag := &tags[i]
		if !tag.Role.IsExtension() || tag.Role == parse.Foreign || c.isIndex() {
			continue
		}
		if len(c.suspects) > 0 {
			c.checkNamespaceInUse(tag)
		}
		if tag.Flaws&xmlscan.Damaged != 0 {
			c.linksInDoubt = true
			continue
		}
		switch tag.Role {
		case parse.Image:
			c.checkImage(i)
		case parse.Video:
			c.checkVideo(i)
		case parse.News:
			c.checkNews(i)
		default:
			c.checkLink(tag)
		}
		if c.unprefixed != nil {
			c.checkUnprefixed(tag)
		}
	}
	c.endLinks()
}

func (c *checker) endExtensions() {
	c.tooMuchNews.With(words.Number("entries", c.newsEntries))
}

// within yields the tags directly inside Tags[parent] that are of its extension, with their indexes.
func (c *checker) within(parent int) iter.Seq2[int, *parse.Tag] {
	return func(yield func(int, *parse.Tag) bool) {
		tags := c.entry.Tags
		for i := parent + 1; i < int(tags[parent].End); i = int(tags[i].End) {
			if tags[i].Role != tags[parent].Role {
				c.noteUnprefixed(&tags[i])
			} else if !yield(i, &tags[i]) {
				return
			}
		}
	}
}

func (c *checker) noteUnprefixed(tag *parse.Tag) {
	if c.unprefixed == nil && !tag.Role.IsExtension() {
		c.unprefixed = tag
	}
}

func (c *checker) checkUnprefixed(extension *parse.Tag) {
	if (extension.Flaws|c.unprefixed.Flaws)&recovered == 0 {
		c.flagTag(catalogue.TagUnexpected, "in-extension", c.unprefixed).With(words.Text("extension", extension.Name.Raw))
	}
	c.unprefixed = nil
}

// flagField reports a problem with a field of an extension. The cause names both.
func (c *checker) flagField(rule *catalogue.Rule, field, problem string, span xmlscan.Span, value string) Added {
	hit := c.at(rule, field+"-"+problem, span, value)
	hit.Wording = problem
	return c.raise(hit).With(words.Text("field", field))
}

func (c *checker) flagFieldValue(rule *catalogue.Rule, problem string, tag *parse.Tag) Added {
	return c.flagField(rule, tag.Name.Local, problem, tag.Place(), tag.Text)
}

func (c *checker) flagMissingField(rule *catalogue.Rule, field string, parent *parse.Tag) {
	c.unprefixed = nil // most likely the field, without its prefix
	c.flagField(rule, field, "missing", parent.Span, parent.Name.Raw)
}

func (c *checker) flagRepeatedField(rule *catalogue.Rule, tag *parse.Tag) {
	c.flagField(rule, tag.Name.Local, "repeated", tag.Span, tag.Name.Raw)
}

func (c *checker) flagUnknownField(rule *catalogue.Rule, tag *parse.Tag, known []string) {
	c.suggestName(c.flagTag(rule, "unknown-tag", tag), tag.Name, known)
}

func (c *checker) flagRetired(tag *parse.Tag) {
	c.flagTag(catalogue.ExtensionDeprecated, extensionNames[tag.Role], tag)
}

// isRoot reports whether tag is the one that an extension's others stand in, and flags it if not.
func (c *checker) isRoot(rule *catalogue.Rule, tag *parse.Tag) bool {
	if tag.Name.Local != extensionNames[tag.Role] {
		c.flagTag(rule, "misplaced", tag)
		return false
	}
	return true
}

// JudgeExtension returns the first error that a check would find in an
// extension of the entry for page, or nil.
func JudgeExtension(element entry.Element, page weburl.URL, now time.Time) *Finding {
	policy := &Policy{Engines: catalogue.AllEngines, MaxExamples: 1, Now: now}
	c := &checker{Checked: &Checked{Sheet: NewSheet(policy, page), File: &walk.File{Format: report.URLSet}},
		entry: parse.OfElement(element), number: 1, loc: page.Raw, url: page, hash: page.Hash()}
	c.checkExtensions()
	for _, f := range c.findings {
		if f.Severity() == report.Error {
			return f
		}
	}
	return nil
}
