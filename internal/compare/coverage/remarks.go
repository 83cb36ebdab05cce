package coverage

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// remarkOn says what the logs lack, and what was left out of them.
func (sc *scan) remarkOn(result *Result, twin string) {
	logs, s := result.Logs, sc.locator.site
	site := words.Text("site", result.Site)
	hosts := words.Text("hosts", sc.hosts.others.commonest())
	switch {
	case logs.OfOtherHosts > 0 && !logs.HasSite():
		result.remark(words.New("coverage.remark.other-site", site, hosts))
	case logs.OfOtherHosts > 0:
		result.remark(words.New("coverage.remark.other-hosts", words.Count(logs.OfOtherHosts), hosts))
	}
	if twin != "" {
		result.remark(words.New("coverage.remark.twin", site, words.Text("twin", twin)))
	}
	if sc.hosts.unnamed.lines > 0 && slices.ContainsFunc(s.origins, func(o weburl.Origin) bool { return !weburl.SameSite(o, s.origins[0]) }) {
		result.remark(words.New("coverage.remark.several-hosts", site))
	}
	if logs.LacksScheme && s.origins[0].Scheme() == "http" {
		result.remark(words.New("coverage.remark.http-listed"))
	}
	if missing := logs.Days() - len(sc.period.Days); missing > 0 {
		result.remark(words.New("coverage.remark.missing-days", words.Count(missing), words.Number("days", logs.Days())))
	}
	if len(sc.skipped) > 0 {
		result.remark(words.New("coverage.remark.skipped", words.Count(len(sc.skipped)), words.Text("files", someNames(sc.skipped))))
	}
	if c := sc.copies; c.count > 0 {
		result.remark(words.New("coverage.remark.log-copies", words.Count(c.count), words.Text("file", c.name), words.Text("original", c.original)))
	}
	for _, file := range s.files {
		if file.isGuessed {
			result.remark(words.New("coverage.remark.guessed-address", words.Text("url", file.name)))
		} else if len(file.addresses) == 0 {
			result.remark(words.New("coverage.remark.no-address"))
		}
	}
}

func someNames(paths []string) string {
	const mostNamed = 5
	var names []string
	for _, path := range paths[:min(len(paths), mostNamed)] {
		names = append(names, filepath.Base(path))
	}
	if len(paths) > mostNamed {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

func (r *Result) remarkOnRequests(e *Engine, unanswered int) {
	engine := words.Nested("engine", NameOf(e.Engine.ID()))
	if unanswered > 0 {
		r.remark(words.New("coverage.remark.unanswered", words.Count(unanswered), engine))
	}
	if e.UnlistedIsPartial {
		r.remark(words.New("coverage.remark.over-limit", engine, words.Number("limit", MaxUnlisted), words.Size("size", MaxUnlistedSize)))
	}
}

// remarkOnPages says where the logs and the sitemap do not belong together.
func (r *Result) remarkOnPages() {
	if r.Logs == nil || !r.Logs.HasSite() {
		return
	}
	var changedLater, inner, innerCrawled int
	for i := range r.Pages[:r.Listed] {
		page := &r.Pages[i]
		changedLater += oneIf(page.changedAfter(r.Logs.To.UnixMilli()))
		// Every site has a home page, so a visit to it does not show whose log this is.
		if innerCrawled == 0 && strings.Count(strings.TrimSuffix(page.URL, "/"), "/") > len("//") {
			inner++
			innerCrawled += oneIf(page.Crawls != Page{}.Crawls)
		}
	}
	if changedLater > 0 {
		r.remark(words.New("coverage.remark.changed-later", words.Count(changedLater)))
	}
	if inner > 0 && innerCrawled == 0 && slices.ContainsFunc(r.Engines, func(e Engine) bool { return e.Unlisted > 0 }) {
		r.remark(words.New("coverage.remark.nothing-in-common", words.Text("site", r.Site)))
	}
}
