package tidy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// extensions keeps the tags that pass the rules once mended, and all unknown ones.
func (t *Tidier) extensions(elements []entry.Element, page *weburl.URL) []entry.Element {
	kept, images, news := elements[:0], 0, 0
	for _, element := range elements {
		normalize(&element)
		if !element.Writable() {
			t.leaveOut(unwritableRule(element), nameOf(element), "tidy.unwritable")
			continue
		}
		if rule := ruleFor(element.Space); rule != nil && !t.knownExtension(&element, rule, page) {
			continue
		}
		switch element.Space {
		case entry.ImageSpace:
			images++
			if images > entry.MaxImages {
				t.leaveOut(catalogue.ImageInvalid, element.Child("loc").Text, "tidy.too-many-images")
				continue
			}
		case entry.NewsSpace:
			news++
			if news > 1 {
				t.leaveOut(catalogue.NewsInvalid, element.Child("title").Text, "tidy.second-news")
				continue
			}
		}
		kept = append(kept, element)
	}
	return kept
}

// normalize makes the element what it would be when written and read back.
func normalize(e *entry.Element) {
	e.Space = rightSpace(e.Space)
	e.Text = strings.Trim(legal(e.Text), " \t\r\n")
	for i := range e.Attrs {
		e.Attrs[i].Space = rightSpace(e.Attrs[i].Space)
		e.Attrs[i].Value = legal(e.Attrs[i].Value)
	}
	for i := range e.Children {
		normalize(&e.Children[i])
	}
}

func rightSpace(space string) string {
	if space == "" || ruleFor(space) != nil {
		return space
	}
	return cmp.Or(parse.ExtensionOf(space).Space(), space)
}

func legal(text string) string {
	return strings.Map(func(r rune) rune {
		if entry.IllegalInXML(r) {
			return -1
		}
		return r
	}, text)
}

func unwritableRule(e entry.Element) *catalogue.Rule {
	if e.Space == "" && e.Prefix != "" {
		return catalogue.XMLUnboundPrefix
	}
	return catalogue.TagUnexpected
}

func nameOf(e entry.Element) string { return strings.TrimPrefix(e.Prefix+":"+e.Name, ":") }

// ruleFor is nil for a namespace that is none of Google's.
func ruleFor(space string) *catalogue.Rule {
	switch space {
	case entry.ImageSpace:
		return catalogue.ImageInvalid
	case entry.VideoSpace:
		return catalogue.VideoInvalid
	case entry.NewsSpace:
		return catalogue.NewsInvalid
	case entry.XHTMLSpace:
		return catalogue.HreflangInvalid
	}
	return nil
}

// knownExtension mends one of Google's tags, and reports whether it is then valid.
func (t *Tidier) knownExtension(e *entry.Element, rule *catalogue.Rule, page *weburl.URL) bool {
	repaired := t.mendTree(e, page)
	if found := t.judge(e, page); found != nil {
		if t.dropFaultyOptions(e, page) {
			return true
		}
		t.LeftOut = append(t.LeftOut, Fault{found.Rule, subjectOf(*e), found.Message()})
		return false
	}
	if repaired {
		t.mended(rule)
	}
	return true
}

// judge checks a tag against the rules. The two commonest tags skip the full check if all their parts are known to be valid.
func (t *Tidier) judge(e *entry.Element, page *weburl.URL) *findings.Finding {
	var u weburl.URL
	address := ""
	if e.Is(entry.ImageSpace, "image") && len(e.Children) == 1 {
		address = e.Child("loc").Text
	} else if e.Is(entry.XHTMLSpace, "link") && e.Attr("rel") == "alternate" && t.validCodes[e.Attr("hreflang")] {
		address = e.Attr("href")
	}
	if address != "" && t.parser.Parse(address, &u) == weburl.None {
		return nil
	}
	return checks.JudgeExtension(*e, *page, t.Now)
}

func subjectOf(e entry.Element) string {
	return cmp.Or(e.Child("loc").Text, e.Child("title").Text, strings.TrimSpace(e.Attr("hreflang")+" "+e.Attr("href")), nameOf(e))
}

// dropFaultyOptions saves a tag whose required parts are sound, by adding its optional parts one at a time and keeping the valid ones.
func (t *Tidier) dropFaultyOptions(e *entry.Element, page *weburl.URL) bool {
	const maxChildren = 100 // The whole tag is judged again for each child.
	if len(e.Children) > maxChildren {
		return false
	}
	included := make([]bool, len(e.Children))
	build := func() entry.Element {
		built := *e
		built.Children = nil
		for i, child := range e.Children {
			if included[i] {
				built.Children = append(built.Children, child)
			}
		}
		return built
	}
	for _, location := range [...]string{"content_loc", "player_loc"} {
		for i, child := range e.Children {
			required := child.Name == location || slices.Contains([]string{"loc", "thumbnail_loc", "title", "description", "publication"}, child.Name) ||
				e.Space == entry.NewsSpace && child.Name == "publication_date"
			included[i] = required && child.Space == e.Space && (e.Space != entry.ImageSpace || child.Name == "loc")
		}
		if checks.JudgeExtension(build(), *page, t.Now) != nil {
			continue
		}
		for i, child := range e.Children {
			if !included[i] {
				included[i] = true
				if found := checks.JudgeExtension(build(), *page, t.Now); found != nil {
					included[i] = false
					t.LeftOut = append(t.LeftOut, Fault{found.Rule, cmp.Or(child.Text, nameOf(child)), found.Message()})
				}
			}
		}
		*e = build()
		return true
	}
	return false
}
