package publish

import (
	"cmp"
	"slices"
	"strings"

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

// Losses are the tags of repeated entries that merging could not keep.
type Losses struct {
	// Images are those past the limit for one page.
	Images Loss
	// Alternates give a language another address than an earlier entry does.
	Alternates Loss
	// Oversized would have made the entry larger than a file.
	Oversized Loss
}

// Notes tell the user of each kind that there was.
func (l Losses) Notes() []words.Message {
	var notes []words.Message
	note := func(key string, loss Loss) {
		if loss.Count > 0 {
			notes = append(notes, words.New(key, words.Count(loss.Count), words.Text("url", loss.Page)))
		}
	}
	note("publish.lost-images", l.Images)
	note("publish.lost-alternates", l.Alternates)
	note("publish.lost-oversized", l.Oversized)
	return notes
}

// Loss counts the tags that were lost in one way.
type Loss struct {
	Count int
	// Page is the first that lost any.
	Page string
}

func (l *Loss) add(page string) {
	l.Count++
	if l.Count == 1 {
		l.Page = strings.Clone(page)
	}
}

// Merge joins the repeated entries to the first of their page. Call it after
// the last Add to learn what was lost; whatever reads the pages calls it too.
func (s *Set) Merge() (Losses, error) {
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

// merger adds to a page's first entry what later ones know better: a newer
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
	losses := &m.set.losses
	if href, present := m.hrefs[identify(tag)]; present {
		if tag.Space == entry.XHTMLSpace && keyOf(href) != keyOf(tag.Attr("href")) {
			losses.Alternates.add(m.Loc)
		}
		return
	}
	const roomForValues = 1 << 10
	size := len(m.set.format.appendEntry(nil, &entry.Entry{Extensions: []entry.Element{tag}}))
	switch {
	case tag.Space == entry.ImageSpace && m.images >= entry.MaxImages:
		losses.Images.add(m.Loc)
		m.hrefs[identify(tag)] = "" // It is lost once, however often it comes.
	case m.size+size+roomForValues > m.set.largestEntry():
		losses.Oversized.add(m.Loc)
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

// identity is equal for two tags that speak of the same thing.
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
