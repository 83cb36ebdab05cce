package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

const (
	// MaxImagesTried is how many images an audit fetches.
	MaxImagesTried = 200
	// maxAlternates is how many hreflang links of a run are kept for the audit.
	maxAlternates = 1_000_000
)

// References are the images, hreflang links and dates of a file's entries.
// They are kept for the audit of the pages.
type References struct {
	// Images are a sample of the images on the site itself, spread evenly over the file.
	// OwnImages counts all of those, and ForeignImages counts the others.
	Images                   []Reference
	OwnImages, ForeignImages int
	// DroppedAlternates counts the hreflang links past the limit of a run.
	DroppedAlternates int

	// alternates are in the order of their entries.
	alternates []Reference
	dates      entryDates
	// skippedImages is how many images are passed over after each that is kept.
	skippedImages int
	// texts has one copy of each code and address while the file is read.
	texts map[string]string
}

// Reference is the address of an image or an alternate in an entry.
type Reference struct {
	URL string
	// Code is the hreflang of an alternate.
	Code                string
	entry, line, column int32
}

func (r *References) addImage(address *weburl.URL, entry int, at xmlscan.Span, isOwn bool) {
	if !isOwn || len(address.Raw) > findings.LongBytes {
		r.ForeignImages++
		return
	}
	r.OwnImages++
	if (r.OwnImages-1)%(r.skippedImages+1) != 0 {
		return
	}
	r.Images = append(r.Images, Reference{URL: strings.Clone(address.Raw), entry: int32(entry), line: at.Line, column: at.Column})
	if len(r.Images) == 4*MaxImagesTried {
		for i := range len(r.Images) / 2 {
			r.Images[i] = r.Images[2*i]
		}
		r.Images = r.Images[:len(r.Images)/2]
		r.skippedImages = 2*r.skippedImages + 1
	}
}

func (r *References) addAlternate(code, address string, entry int, at xmlscan.Span) {
	if len(r.alternates) == maxAlternates || len(address) > findings.LongBytes {
		r.DroppedAlternates++
		return
	}
	r.alternates = append(r.alternates, Reference{URL: r.keep(address), Code: r.keep(code), entry: int32(entry), line: at.Line, column: at.Column})
}

func (r *References) keep(text string) string {
	kept, isKept := r.texts[text]
	if !isKept {
		if r.texts == nil {
			r.texts = map[string]string{}
		}
		kept = strings.Clone(text)
		r.texts[kept] = kept
	}
	return kept
}

// seal frees what was needed only while the file was read.
func (r *References) seal() {
	if r != nil {
		r.texts = nil
	}
}

// limitAlternates drops those past the given number, and returns how many are left.
func (r *References) limitAlternates(most int) int {
	if over := len(r.alternates) - most; over > 0 {
		r.DroppedAlternates += over
		r.alternates = slices.Clone(r.alternates[:most])
	}
	return len(r.alternates)
}

// AlternatesOf are the hreflang links of one entry.
func (r *References) AlternatesOf(logged LoggedEntry) []Reference {
	byEntry := func(link Reference, entry int) int { return cmp.Compare(int(link.entry), entry) }
	start, _ := slices.BinarySearchFunc(r.alternates, logged.Number, byEntry)
	end, _ := slices.BinarySearchFunc(r.alternates, logged.Number+1, byEntry)
	return r.alternates[start:end]
}

// HasDates reports whether some entry has a lastmod.
func (r *References) HasDates() bool { return len(r.dates) > 0 }
