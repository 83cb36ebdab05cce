package checks

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// fixForecast predicts whether fix would keep an entry, because only then is a finding in that entry fixable. It is asked
// only about entries with a fixable fault. If it cannot tell, it predicts that the entry is dropped.
type fixForecast struct {
	// pass is nil once the file has been read. log is nil once the site's origin is known.
	pass *pass
	log  *EntryLog
	// candidates are the origins that fix may choose as the site's. If the list is
	// empty, it may choose any origin.
	candidates []weburl.Origin
	site       weburl.Origin
	isIndex    bool
	address    weburl.URL
	inferred   bool
	// waiting are the findings that are fixable if the site turns out to be their origin.
	waiting []waitingFinding
	parser  weburl.Parser
	// judged is the number of the last entry that was asked about, and fate the answer.
	judged int
	fate   fate
}

// fate says whether fix keeps an entry, provided that origin turns out to be the
// site's. The origin is empty if the entry's address is only a path.
type fate struct {
	kept   bool
	origin weburl.Origin
}

type waitingFinding struct {
	rule   *catalogue.Rule
	cause  catalogue.Cause
	origin weburl.Origin
}

func newFixForecast(p *pass) *fixForecast {
	f := &fixForecast{pass: p, log: p.log, isIndex: p.isIndex(), address: p.file.URL, inferred: p.file.Inferred || p.file.URL.IsZero()}
	f.candidates = siteCandidates(p.file)
	if len(f.candidates) == 1 {
		f.site, f.log = f.candidates[0], nil
	}
	return f
}

func siteCandidates(file *fetched.File) []weburl.Origin {
	for file.Parent != nil && !file.Parent.URL.IsZero() {
		file = file.Parent
	}
	if file.URL.IsZero() || file.Inferred && weburl.IsDevHost(file.URL.Origin.Host()) {
		return nil
	}
	origins := []weburl.Origin{file.URL.Origin}
	if robots := file.NamedBy; robots != nil && !robots.URL.IsZero() && robots.URL.Origin != file.URL.Origin {
		origins = append(origins, robots.URL.Origin)
		if weburl.IsDevHost(file.URL.Origin.Host()) {
			slices.Reverse(origins) // The first wins a tie.
		}
	}
	return origins
}

// keeps is [findings.Collector.FixKeeps].
func (f *fixForecast) keeps(o *findings.Occurrence) bool {
	if o.Entry != f.judged {
		f.judged = o.Entry
		f.fate = f.fateOfEntry(o)
	}
	if !f.fate.kept || f.isIndex {
		return f.fate.kept
	}
	if f.log != nil && f.pass != nil {
		const mostWaiting = 100
		waiting := waitingFinding{o.Rule, o.Cause, f.fate.origin}
		if !slices.Contains(f.waiting, waiting) && len(f.waiting) < mostWaiting {
			f.waiting = append(f.waiting, waiting)
		}
		return len(f.waiting) < mostWaiting
	}
	return f.fitsSite(f.fate.origin)
}

func (f *fixForecast) fitsSite(origin weburl.Origin) bool {
	if f.log != nil {
		f.site, f.log = f.mostListed(), nil
	}
	if origin == "" {
		return f.site != "" && (!f.inferred || !weburl.IsDevHost(f.site.Host()))
	}
	return origin == f.site
}

func (f *fixForecast) mostListed() (site weburl.Origin) {
	if len(f.candidates) > 0 {
		site = f.candidates[0]
	}
	counts := map[weburl.Origin]int{}
	var u weburl.URL
	var order []weburl.Origin
	for logged := range f.log.All() {
		if f.parser.Parse(logged.URL, &u) != weburl.None || len(f.candidates) > 0 && !slices.Contains(f.candidates, u.Origin) {
			continue
		}
		if counts[u.Origin] == 0 {
			order = append(order, u.Origin)
		}
		counts[u.Origin]++
	}
	for _, origin := range order {
		if counts[origin] > counts[site] {
			site = origin
		}
	}
	return site
}

// end decides the findings that waited until the site's origin was known. If a fault of
// the XML hid some URLs, it also marks such faults as not fixable.
func (f *fixForecast) end() {
	p := f.pass
	f.pass = nil
	for _, waiting := range f.waiting {
		if !f.fitsSite(waiting.origin) {
			p.MarkUnfixable(waiting.rule, waiting.cause)
		}
	}
	if p.reader.HasLostURLs() {
		for _, rule := range []*catalogue.Rule{catalogue.XMLMalformed, catalogue.XMLLeadingContent, catalogue.XMLTrailingContent, catalogue.XMLUnboundPrefix, catalogue.TagUnexpected} {
			p.MarkUnfixable(rule, "")
		}
	}
	if f.log != nil && len(f.candidates) > 0 {
		f.site, f.log = f.mostListed(), nil // The log is not kept alive for every child of an index.
	}
}
