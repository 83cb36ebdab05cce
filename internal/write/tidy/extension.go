package tidy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/rules"
)

// extensions keeps the tags that pass the rules once mended, and all unknown ones.
func (t *Tidier) extensions(elements []entry.Element, page *weburl.URL) []entry.Element {
	kept, images, news := elements[:0], 0, 0
	for _, element := range elements {
		if normalize(&element); !element.Writable() {
			t.leaveOut(unwritableRule(element), nameOf(element), "tidy.unwritable")
			continue
		}
		if rule := ruleFor(element.Space); rule != nil && !t.knownExtension(&element, rule, page) {
			continue
		}
		switch element.Space {
		case entry.ImageSpace:
			if images++; images > entry.MaxImages {
				t.leaveOut(rules.ImageInvalid, element.Child("loc").Text, "tidy.too-many-images")
				continue
			}
		case entry.NewsSpace:
			if news++; news > 1 {
				t.leaveOut(rules.NewsInvalid, element.Child("title").Text, "tidy.second-news")
				continue
			}
		}
		kept = append(kept, element)
	}
	return kept
}

// normalize makes the element what it would be when written and read back.
func normalize(e *entry.Element) {
	e.Space, e.Text = rightSpace(e.Space), strings.Trim(legal(e.Text), " \t\r\n")
	for i := range e.Attrs {
		e.Attrs[i].Space, e.Attrs[i].Value = rightSpace(e.Attrs[i].Space), legal(e.Attrs[i].Value)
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

func unwritableRule(e entry.Element) *rules.Rule {
	if e.Space == "" && e.Prefix != "" {
		return rules.XMLUnboundPrefix
	}
	return rules.TagUnexpected
}

func nameOf(e entry.Element) string { return strings.TrimPrefix(e.Prefix+":"+e.Name, ":") }

// ruleFor is nil for a namespace that is none of Google's.
func ruleFor(space string) *rules.Rule {
	switch space {
	case entry.ImageSpace:
		return rules.ImageInvalid
	case entry.VideoSpace:
		return rules.VideoInvalid
	case entry.NewsSpace:
		return rules.NewsInvalid
	case entry.XHTMLSpace:
		return rules.HreflangInvalid
	}
	return nil
}

// knownExtension mends one of Google's tags, and reports whether it is then valid.
func (t *Tidier) knownExtension(e *entry.Element, rule *rules.Rule, page *weburl.URL) bool {
	repaired := t.mendTree(e)
	if found := rules.JudgeExtension(*e, *page, t.Now); found != nil {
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

func subjectOf(e entry.Element) string {
	return cmp.Or(e.Child("loc").Text, e.Child("title").Text, strings.TrimSpace(e.Attr("hreflang")+" "+e.Attr("href")), nameOf(e))
}

// dropFaultyOptions saves a tag whose required parts are sound, by taking back its other parts one at a time.
func (t *Tidier) dropFaultyOptions(e *entry.Element, page *weburl.URL) bool {
	const maxChildren = 100 // each costs a judgement of all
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
			included[i] = child.Name == location || slices.Contains([]string{"loc", "thumbnail_loc", "title", "description", "publication"}, child.Name) ||
				e.Space == entry.NewsSpace && child.Name == "publication_date"
		}
		if rules.JudgeExtension(build(), *page, t.Now) != nil {
			continue
		}
		for i, child := range e.Children {
			if !included[i] {
				included[i] = true
				if found := rules.JudgeExtension(build(), *page, t.Now); found != nil {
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

// mendTree mends every value in the element, and reports whether one was wrong and not merely unusual.
func (t *Tidier) mendTree(e *entry.Element) (repaired bool) {
	for i := range e.Children {
		if e.Children[i].Space == e.Space && t.mendTree(&e.Children[i]) {
			repaired = true
		}
	}
	if e.Is(entry.XHTMLSpace, "link") {
		return t.mendAlternate(e)
	}
	written := e.Text
	switch e.Name {
	case "loc", "thumbnail_loc", "content_loc", "player_loc":
		return t.mendLink(&e.Text, t.escape)
	case "publication_date", "expiration_date":
		if w3c, ok := date.Mend(written, t.Order); ok {
			e.Text = w3c
		}
	case "family_friendly", "requires_subscription", "live":
		e.Text = yesOrNo(written)
	case "duration":
		e.Text = seconds(written)
	case "rating":
		e.Text = strings.Replace(written, ",", ".", 1)
	case "language":
		e.Text = newsLanguage(written)
	}
	return repaired || e.Text != written
}

func (t *Tidier) mendAlternate(link *entry.Element) (repaired bool) {
	if link.Attr("hreflang") != "" && !slices.ContainsFunc(link.Attrs, func(a entry.Attr) bool { return a.Space == "" && a.Name == "rel" }) {
		link.Attrs, repaired = slices.Insert(link.Attrs, 0, entry.Attr{Name: "rel", Value: "alternate"}), true
	}
	for i := range link.Attrs {
		attr := &link.Attrs[i]
		switch {
		case attr.Space != "":
		case attr.Name == "href":
			// As for <loc>, so that a page still finds itself among its alternates.
			repaired = t.mendLink(&attr.Value, t.cleanPage) || repaired
		case attr.Name == "hreflang":
			if code, ok := rules.MendHreflang(attr.Value); ok && code != attr.Value {
				attr.Value, repaired = code, true
			}
		}
	}
	return repaired
}

// mendLink leaves an address that it cannot read for the rules to refuse.
func (t *Tidier) mendLink(address *string, clean func(*weburl.URL)) (repaired bool) {
	var u weburl.URL
	before := len(t.Mended)
	if *address != "" && t.parse(*address, "", &u) == nil {
		clean(&u)
		*address = u.Raw
		repaired = slices.Contains(t.Mended[before:], rules.URLInvalid) || slices.Contains(t.Mended[before:], rules.URLUnescaped)
	}
	t.Mended = t.Mended[:before] // those rules are about pages
	return repaired
}

func yesOrNo(written string) string {
	switch strings.ToLower(written) {
	case "true", "1", "sí", "si":
		return "yes"
	case "false", "0":
		return "no"
	}
	return written
}

// seconds reads "PT2M30S", "0:02:30", "2:30" and "150.0".
func seconds(written string) string {
	span, isISO := strings.CutPrefix(strings.ToLower(written), "pt")
	if !isISO && strings.Trim(written, "0123456789") == "" {
		return written
	}
	if !isISO {
		span = strings.Replace(strings.Replace(written, ":", "h", strings.Count(written, ":")/2), ":", "m", 1) + "s"
	}
	if d, err := time.ParseDuration(span); err == nil && d > 0 {
		return strconv.Itoa(int(d.Round(time.Second).Seconds()))
	}
	return written
}

// newsLanguage drops the region, which Google takes only for Chinese.
func newsLanguage(written string) string {
	code := strings.ToLower(strings.ReplaceAll(written, "_", "-"))
	language, _, hasRegion := strings.Cut(code, "-")
	switch {
	case !hasRegion || strings.EqualFold(written, "zh-cn") || strings.EqualFold(written, "zh-tw"):
		return written
	case language == "zh":
		return code
	}
	return language
}
