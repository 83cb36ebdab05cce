package migration

import (
	"io"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// schema is the version of the JSON.
const schema = 1

type jsonHead struct {
	Schema      int                       `json:"schema"`
	Site        string                    `json:"site"`
	Conclusion  string                    `json:"conclusion"`
	Interrupted bool                      `json:"interrupted,omitempty"`
	Unchecked   int                       `json:"unchecked,omitempty"`
	Remarks     []string                  `json:"remarks,omitempty"`
	Counts      map[redirects.Outcome]int `json:"counts"`
}

type jsonURL struct {
	URL        string            `json:"url"`
	Outcome    redirects.Outcome `json:"outcome"`
	Level      report.Severity   `json:"level,omitempty"`
	Cause      redirects.Cause   `json:"cause,omitempty"`
	Final      string            `json:"final"`
	Clicks     *int              `json:"clicks,omitempty"`
	Detail     string            `json:"detail,omitempty"`
	Expected   string            `json:"expected,omitempty"`
	Suggestion string            `json:"suggestion,omitempty"`
	Confidence float64           `json:"confidence,omitempty"`
	Hops       []redirects.Hop   `json:"hops"`
}

func writeJSON(w io.Writer, r *redirects.Result, lang words.Lang) error {
	return render.WriteJSONWithList(w, headOf(r, lang), "urls", len(r.URLs), func(i int) jsonURL { return jsonOf(&r.URLs[i], r.HasClicks, lang) })
}

func headOf(r *redirects.Result, lang words.Lang) jsonHead {
	summary := r.Summary()
	head := jsonHead{
		Schema: schema, Site: r.Home, Conclusion: conclusionOf(r, summary).In(lang) + ".",
		Interrupted: r.Unchecked > 0, Unchecked: r.Unchecked, Counts: map[redirects.Outcome]int{},
	}
	for _, remark := range r.Remarks {
		head.Remarks = append(head.Remarks, remark.In(lang))
	}
	for outcome, tally := range summary.ByOutcome {
		head.Counts[outcome] = tally.URLs
	}
	return head
}

func jsonOf(u *redirects.URL, hasClicks bool, lang words.Lang) jsonURL {
	item := jsonURL{
		URL: u.URL, Outcome: u.Outcome, Level: u.Level(), Cause: u.Cause, Final: u.Final(),
		Expected: u.Expected, Suggestion: u.Suggestion, Confidence: u.Confidence, Hops: u.Hops,
	}
	if hasClicks {
		item.Clicks = &u.Clicks
	}
	if u.Detail != nil {
		item.Detail = u.Detail.In(lang)
	}
	if item.Hops == nil {
		item.Hops = []redirects.Hop{}
	}
	return item
}
