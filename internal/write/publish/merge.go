package publish

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
)

// repeat is a later entry for a page that the set has. It waits in the spool,
// so that a page is read and stored once however often it is listed.
type repeat struct {
	page pageID
	ref  spool.Ref
}

// Loss counts the tags of repeated entries that merging could not keep for one reason.
type Loss struct {
	// Rule is the one that the entry would have broken with those tags.
	Rule  *catalogue.Rule
	Count int
	// Page is the first page that lost such a tag.
	Page string
	key  string
}

// Message tells the user of the loss.
func (l Loss) Message() words.Message {
	return words.New(l.key, words.Count(l.Count), words.Text("url", l.Page))
}

// lose counts one tag. The key is that of the message.
func (s *Set) lose(rule *catalogue.Rule, key, page string) {
	at := slices.IndexFunc(s.losses, func(loss Loss) bool { return loss.Rule == rule })
	if at < 0 {
		at = len(s.losses)
		s.losses = append(s.losses, Loss{Rule: rule, Page: strings.Clone(page), key: key})
	}
	s.losses[at].Count++
}

// Merge joins the repeated entries to the first of their page. Call it after
// the last Add to learn what was lost; the methods that read the pages call it too.
func (s *Set) Merge() ([]Loss, error) {
	repeats := s.repeats
	s.repeats = nil
	slices.SortStableFunc(repeats, func(a, b repeat) int { return cmp.Compare(a.page, b.page) })
	for len(repeats) > 0 {
		count := 1
		for count < len(repeats) && repeats[count].page == repeats[0].page {
			count++
		}
		if err := s.mergePage(repeats[:count]); err != nil {
			return s.losses, err
		}
		repeats = repeats[count:]
	}
	return s.losses, nil
}

func (s *Set) mergePage(repeats []repeat) error {
	r := s.record(repeats[0].page)
	first, err := s.load(r)
	if err != nil {
		return err
	}
	m := merger{set: s, Entry: first, size: int(r.size)}
	err = s.spool.Each(len(repeats), func(i int) spool.Ref { return repeats[i].ref }, func(_ int, later *entry.Entry) error {
		m.addValues(later)
		for _, element := range later.Extensions {
			m.addTag(element)
		}
		return nil
	})
	if err != nil || !m.changed {
		return err
	}
	return s.store(r, &m.Entry)
}

// merger adds to a page's first entry what later entries have: a newer
// date, values that it lacks, further images, videos and languages.
type merger struct {
	entry.Entry
	set *Set
	// hrefs has every tag of the entry, with its href if it has one. It is nil until a later tag comes.
	hrefs        map[identity]string
	images, size int
	changed      bool
}

func (m *merger) addValues(later *entry.Entry) {
	if later.LastMod != "" && (m.LastMod == "" || unix(later.LastMod) > unix(m.LastMod)) {
		m.LastMod, m.changed = later.LastMod, true
	}
	if m.ChangeFreq == "" && later.ChangeFreq != "" {
		m.ChangeFreq, m.changed = later.ChangeFreq, true
	}
	if m.Priority == "" && later.Priority != "" {
		m.Priority, m.changed = later.Priority, true
	}
}

func (m *merger) addTag(tag entry.Element) {
	if m.hrefs == nil {
		m.hrefs = map[identity]string{}
		for _, own := range m.Extensions {
			m.remember(own)
		}
	}
	if href, present := m.hrefs[identify(tag)]; present {
		if tag.Space == entry.XHTMLSpace && keyOf(href) != keyOf(tag.Attr("href")) {
			m.set.lose(catalogue.HreflangConflict, "publish.lost-alternates", m.Loc)
		}
		return
	}
	const roomForValues = 1 << 10
	size := len(m.set.format.appendEntry(nil, &entry.Entry{Extensions: []entry.Element{tag}}))
	switch {
	case tag.Space == entry.ImageSpace && m.images >= entry.MaxImages:
		m.set.lose(catalogue.ImageInvalid, "publish.lost-images", m.Loc)
		m.hrefs[identify(tag)] = "" // The tag is counted as lost once, however often it comes.
	case m.size+size+roomForValues > m.set.largestEntry():
		m.set.lose(catalogue.FileTooLarge, "publish.lost-oversized", m.Loc)
	default:
		m.remember(tag)
		m.Extensions = append(m.Extensions, tag)
		m.size += size
		m.changed = true
	}
}

func (m *merger) remember(tag entry.Element) {
	m.hrefs[identify(tag)] = tag.Attr("href")
	if tag.Space == entry.ImageSpace {
		m.images++
	}
}

// identity is equal for two tags that describe the same thing, such as the same image.
type identity struct{ space, name, subject string }

func identify(e entry.Element) identity {
	id := identity{space: e.Space, name: e.Name}
	switch e.Space {
	case entry.ImageSpace:
		id.subject = e.Child("loc").Text
	case entry.VideoSpace:
		id.subject = e.Child("content_loc").Text + " " + e.Child("player_loc").Text
	case entry.XHTMLSpace:
		id.subject = cmp.Or(strings.ToLower(e.Attr("hreflang")), e.Attr("href"))
	}
	return id
}

func unix(lastMod string) int64 {
	value, _ := date.ParseW3C(lastMod)
	return value.Unix
}
