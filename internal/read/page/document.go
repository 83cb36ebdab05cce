package page

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// document gathers references as written, since a <base> or a charset may come after them.
type document struct {
	address weburl.URL
	options Options
	facts   *Facts

	robots robotsTags
	dates  dates
	text   *textReader // nil if nobody needs the text

	charset, base        string
	refresh, lateRefresh string
	canonicals, anchors  []string
	// related are the links in the head, such as rel=next. A crawler follows them,
	// but a visitor does not see them.
	related    []string
	alternates []writtenAlternate

	references int

	pastHead, scripted bool
	// bodyText counts the bytes of text in the body, until hasContent is set.
	bodyText   int
	hasContent bool
	// These count the open elements of each kind.
	template, noscript int
}

type writtenAlternate struct{ hreflang, href string }

func newDocument(address weburl.URL, options Options) *document {
	d := &document{address: address, options: options, facts: new(Facts), robots: robotsTags{now: options.Now}}
	if options.Links || options.Text {
		d.text = newTextReader(address, options.Text)
	}
	return d
}

// keep adds a reference to a list, unless the page already has MaxLinks of them.
func (d *document) keep(list *[]string, reference string) bool {
	d.references++
	if d.references > MaxLinks {
		return false
	}
	*list = append(*list, reference)
	return true
}

func (d *document) finish() *Facts {
	f := d.facts
	f.NoIndex, f.NoFollow, f.NoIndexBy = d.robots.result()
	f.IsShell = d.scripted && !d.hasContent && !d.options.Brief
	if d.options.Modified {
		f.Modified, f.ModifiedByServer = d.dates.believable(d.options.Now)
	}

	links := resolver{base: d.address, charset: d.charset}
	if base, ok := links.resolve(d.base); ok {
		links.base = base
	}
	f.Canonicals = links.appendAll(f.Canonicals, d.canonicals)
	if target, ok := links.resolve(d.refresh); ok && target.RequestHash() != d.address.RequestHash() {
		f.Refresh = &target
	}
	if target, ok := links.resolve(d.lateRefresh); ok && target.Key() != d.address.Key() {
		f.LateRefresh = &target
	}
	for _, alternate := range d.alternates {
		if target, ok := links.resolve(alternate.href); ok {
			f.Alternates = append(f.Alternates, Alternate{alternate.hreflang, target})
		}
	}
	if d.text == nil {
		return f
	}
	anchors := links.appendAll(make([]weburl.URL, 0, len(d.anchors)+len(d.related)), d.anchors)
	f.NeedsScript = d.scripted && d.text.isScant() && !d.leadsOn(anchors)
	f.Text = d.text.fingerprint
	if d.options.Links {
		f.Links = links.appendAll(anchors, d.related)
		f.TooManyLinks = d.references > MaxLinks
	}
	return f
}

func (d *document) leadsOn(links []weburl.URL) bool {
	for _, link := range links {
		if link.Origin == d.address.Origin && link.Key() != d.address.Key() {
			return true
		}
	}
	return false
}

// resolver turns references into addresses as a browser does.
type resolver struct {
	base    weburl.URL
	charset string
	parser  weburl.Parser
}

func (r *resolver) appendAll(addresses []weburl.URL, references []string) []weburl.URL {
	for _, reference := range references {
		if address, ok := r.resolve(reference); ok {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func (r *resolver) resolve(reference string) (address weburl.URL, ok bool) {
	reference, _, _ = strings.Cut(r.clean(reference), "#")
	if reference == "" {
		return address, false
	}
	absolute := reference
	if reference[0] == '/' && !strings.HasPrefix(reference, "//") {
		absolute = string(r.base.Origin) + reference
	}
	if strings.HasPrefix(absolute, "http") && r.parser.Parse(absolute, &address) == weburl.None && address.Traits&weburl.DotSegment == 0 {
		return address, true
	}
	address, problem := r.base.Resolve(reference)
	return address, problem == weburl.None
}

func (r *resolver) clean(reference string) string {
	reference = strings.Trim(reference, space)
	if !utf8.ValidString(reference) {
		encoding, err := htmlindex.Get(r.charset)
		if err != nil {
			encoding = charmap.Windows1252
		}
		if decoded, err := encoding.NewDecoder().String(reference); err == nil {
			reference = decoded
		}
	}
	if !strings.ContainsAny(reference, "\t\r\n\\") {
		return reference
	}
	reference = strings.NewReplacer("\t", "", "\r", "", "\n", "").Replace(reference)
	path, _, _ := strings.Cut(reference, "?")
	return strings.ReplaceAll(path, `\`, "/") + reference[len(path):]
}
