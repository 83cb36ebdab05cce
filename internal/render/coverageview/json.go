package coverageview

import (
	"io"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/export"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// schema is the version of the JSON.
const schema = 1

// document is the JSON without its pages. There are too many pages to hold twice, so they are written one at a time.
type document struct {
	Schema     int                          `json:"schema"`
	Listed     int                          `json:"listed"`
	Complete   bool                         `json:"complete"`
	Conclusion []string                     `json:"conclusion"`
	Remarks    []string                     `json:"remarks"`
	Logs       *logsJSON                    `json:"logs"`
	Engines    map[report.Engine]engineJSON `json:"engines"`
	Exports    []exportJSON                 `json:"exports"`
}

type logsJSON struct {
	Lines       int                   `json:"lines"`
	Unread      int                   `json:"unread"`
	OtherHosts  int                   `json:"other_hosts"`
	NoHost      int                   `json:"no_host"`
	From        *time.Time            `json:"from"`
	To          *time.Time            `json:"to"`
	Crawlers    map[report.Engine]int `json:"crawlers"`
	Formats     []accesslog.Format    `json:"formats"`
	UnreadLines []unreadJSON          `json:"unread_lines"`
}

type unreadJSON struct {
	File    string            `json:"file"`
	Line    int               `json:"line"`
	Problem accesslog.Problem `json:"problem"`
	Excerpt string            `json:"excerpt"`
}

type exportJSON struct {
	Source string        `json:"source"`
	Engine report.Engine `json:"engine"`
	Kind   export.Kind   `json:"kind"`
	Rows   int           `json:"rows"`
	Clicks int           `json:"clicks"`
	Capped bool          `json:"capped"`
}

func writeJSON(w io.Writer, result *coverage.Result, lang words.Lang) error {
	v := view{result, lang}
	return render.WriteJSONWithList(w, v.document(), "pages", len(v.Pages), func(i int) *pageJSON { return v.pageJSON(&v.Pages[i]) })
}

func (v view) document() document {
	d := document{Schema: schema, Listed: v.Listed, Complete: len(v.Gaps) == 0, Remarks: v.remarks(), Engines: map[report.Engine]engineJSON{}, Exports: []exportJSON{}}
	for _, s := range v.conclusion() {
		d.Conclusion = append(d.Conclusion, s.Text)
	}
	if v.Logs != nil {
		d.Logs = newLogsJSON(v.Logs)
	}
	for i := range v.Engines {
		d.Engines[v.Engines[i].Engine.ID()] = v.engineJSON(&v.Engines[i])
	}
	for _, e := range v.Exports {
		d.Exports = append(d.Exports, exportJSON{e.Source, e.Engine, e.Kind, e.Rows, e.Clicks, e.Capped})
	}
	return d
}

func newLogsJSON(logs *coverage.Logs) *logsJSON {
	l := &logsJSON{
		Lines: logs.Lines, Unread: logs.Unread, OtherHosts: logs.OfOtherHosts, NoHost: logs.WithNoHost, From: orNull(logs.From), To: orNull(logs.To),
		Crawlers: map[report.Engine]int{}, Formats: append([]accesslog.Format{}, logs.Formats...), UnreadLines: []unreadJSON{},
	}
	for engine := range accesslog.Engines {
		l.Crawlers[engine.ID()] = logs.Crawlers[engine]
	}
	for _, line := range logs.Samples {
		l.UnreadLines = append(l.UnreadLines, unreadJSON{line.File, line.Line, line.Problem, line.Excerpt})
	}
	return l
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
