package migration

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/render/grid/xlsx"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const site = "https://example.com"

func lost(path string, clicks int) redirects.URL {
	return redirects.URL{URL: site + path, Clicks: clicks, Outcome: redirects.Lost, Cause: redirects.NoRedirect, Hops: []redirects.Hop{{URL: site + path, Status: 404}}}
}

func moved(path string, clicks int) redirects.URL {
	return redirects.URL{URL: site + path, Clicks: clicks, Outcome: redirects.Moved, Hops: []redirects.Hop{{URL: site + path, Status: 301}, {URL: site + "/new", Status: 200}}}
}

func sample() *redirects.Result {
	r := &redirects.Result{Home: site + "/", HasClicks: true, URLs: []redirects.URL{moved("/a", 62), lost("/shop/a;=1.html", 30), lost("/shop/<b>\x1b.html", 8)}}
	r.URLs[1].Suggestion, r.URLs[1].Confidence = site+"/b;-2", 0.9
	return r
}

func written(t *testing.T, r *redirects.Result, format render.Format, lang words.Lang) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, r, format, render.Options{Lang: lang}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestConclusions(t *testing.T) {
	refused := redirects.URL{Outcome: redirects.Unverified}
	for want, r := range map[string]*redirects.Result{
		"Old URLs: 1 of 3 is safe; the 2 others had 38% of the clicks":                              sample(),
		"Old URLs: 1 of 2 is safe; the other had under 1% of the clicks":                            {URLs: []redirects.URL{moved("/a", 900), lost("/b", 1)}},
		"Old URLs: 1 of 2 is safe; the other had 99% of the clicks":                                 {URLs: []redirects.URL{lost("/b", 900), moved("/a", 1)}},
		"Old URLs: 1 of 2 is safe; the other needs a look":                                          {URLs: []redirects.URL{moved("/a", 0), lost("/b", 0)}},
		"Old URLs: 1 of 1 redirects, but its target needs a look":                                   {URLs: []redirects.URL{{Outcome: redirects.Moved, Cause: redirects.SameName}}},
		"Old URLs: 0 of 2 could be verified, so this run does not show whether the migration works": {URLs: []redirects.URL{refused, refused}},
		"Interrupted before any URL was checked":                                                    {Unchecked: 4},
		"Interrupted, with 4 old URLs not checked. So far, 1 of 1 is safe":                          {URLs: []redirects.URL{moved("/a", 0)}, Unchecked: 4},
	} {
		if got := Conclusion(r).In(words.English); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryFaultHasItsWords(t *testing.T) {
	causes := map[redirects.Outcome][]redirects.Cause{
		redirects.Unverified:   {redirects.Refused, redirects.ClosedToUs, redirects.ClosedToAll, redirects.InvalidAddress, redirects.PrivateURL, redirects.GaveUp},
		redirects.Moved:        {"", redirects.SameName, redirects.SharedTarget, redirects.StillListed},
		redirects.Gone:         {"", redirects.Planned, redirects.AgainstMap, redirects.SameName},
		redirects.Loop:         {redirects.Circle, redirects.TooManyHops},
		redirects.Failed:       {redirects.ServerError, redirects.NoAnswer, redirects.BadLocation, redirects.PrivateHop},
		redirects.Lost:         {redirects.NoRedirect, redirects.TargetMissing, redirects.Soft404, redirects.ShowsHome, redirects.Placeholder, redirects.CatchAll},
		redirects.NotIndexable: {redirects.NoIndex, redirects.ClosedToEngine},
		redirects.Temporary:    {redirects.TemporaryStatus, redirects.Refresh, redirects.OtherSite},
		redirects.Chain:        {"", redirects.CanonicalHome},
		redirects.Unlisted:     {redirects.NotInSitemap, redirects.NotCanonical, redirects.LeftBehind, redirects.OtherSite, redirects.CanonicalHome, redirects.CanonicalElsewhere},
	}
	r := sample()
	for _, outcome := range redirects.Outcomes {
		if causes[outcome] == nil {
			causes[outcome] = []redirects.Cause{""}
		}
		for _, cause := range causes[outcome] {
			r.URLs = append(r.URLs, redirects.URL{URL: site + "/x", Outcome: outcome, Cause: cause})
		}
	}
	for _, lang := range words.Langs {
		for _, format := range []render.Format{render.Text, render.HTML} {
			if got := written(t, r, format, lang); strings.Contains(got, "redirects.fault") || strings.Contains(got, "redirects.outcome") {
				t.Errorf("a key shows in:\n%s", got)
			}
		}
		for _, sheet := range Sheets(r, lang) {
			for _, column := range sheet.Columns {
				if column.Heading.In(lang) == column.Heading.Key {
					t.Errorf("%s has no text", column.Heading.Key)
				}
			}
		}
	}
}

func TestAURLStaysText(t *testing.T) {
	for format, banned := range map[render.Format]string{render.Text: "\x1b", render.HTML: "<b>", render.CSV: ";="} {
		if got := written(t, sample(), format, words.English); strings.Contains(got, banned) || !strings.Contains(got, "/shop/") {
			t.Errorf("%s:\n%s", format, got)
		}
	}
}

func TestJSON(t *testing.T) {
	for _, r := range []*redirects.Result{sample(), {Unchecked: 1}} {
		var got struct {
			Schema, Unchecked int
			Counts            map[string]int
			URLs              []jsonURL
		}
		if err := json.Unmarshal([]byte(written(t, r, render.JSON, words.English)), &got); err != nil {
			t.Fatal(err)
		}
		if got.Schema != 1 || got.Unchecked != r.Unchecked || len(got.URLs) != len(r.URLs) {
			t.Fatalf("got %+v", got)
		}
		if len(r.URLs) > 0 && (got.Counts["lost"] != 2 || got.URLs[0].Final != site+"/new" || *got.URLs[1].Clicks != 30 || got.URLs[1].Suggestion != site+"/b;-2") {
			t.Errorf("got %+v", got)
		}
	}
}

// A row that was read back wrongly would not contradict the one that is added.
func TestSuggestionsAreReadBackAsAMap(t *testing.T) {
	home, _ := weburl.Parse(site + "/")
	var text, workbook bytes.Buffer
	if err := grid.WriteCSV(&text, Suggestions(sample()), words.Spanish); err != nil {
		t.Fatal(err)
	}
	text.WriteString("/shop/a;=1.html,/other\r\n")
	if _, err := redirects.ReadMap(&text, home); err == nil || !strings.Contains(err.Error(), "to "+site+"/b;-2, but line 3") {
		t.Errorf("got %v", err)
	}
	if err := xlsx.Write(&workbook, words.Spanish, Suggestions(sample()), Suggestions(&redirects.Result{
		URLs: []redirects.URL{{URL: site + "/shop/a;=1.html", Suggestion: site + "/other"}},
	})); err != nil {
		t.Fatal(err)
	}
	if _, err := redirects.ReadMap(&workbook, home); err == nil || !strings.Contains(err.Error(), `row 2 of the sheet "Sugerencias (2)"`) {
		t.Errorf("got %v", err)
	}
}
