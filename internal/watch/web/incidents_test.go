package web

import (
	"net/http"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/engines/consoles"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/report"
)

func TestASiteThatLostItsURLsComesFirstUntilThatIsAcknowledged(t *testing.T) {
	s := start(t)
	faulty, shrinking := watchtest.NewSite(t, 0), watchtest.NewSite(t, 500)
	faulty.List(append(faulty.Pages(0, 9), "None")...)
	s.watch(faulty.URL)
	s.watch(shrinking.URL)
	shrinking.List(shrinking.Pages(0, 12)...)
	s.after(1)
	s.page("/sites").is(200, shrinking.URL+"<", "new or worse today", "Has lost URLs", faulty.URL+"</a></div>", "1 error")
	s.after(1)
	s.page("/sites").is(200, shrinking.URL+"<", "Has lost URLs", faulty.URL+"<").lacks("new or worse today")
	s.api("GET", "/sites/2", "").is(200, `"health": "critical"`)

	s.page("/incidents").is(200, "488 URLs of 500", shrinking.URL, faulty.URL)
	s.page("/incidents/2").is(200, "488 URLs have not returned", shrinking.URL+"/p/100<", "388 more", `href="/runs/4"`)
	hasAll(t, workbookText(s.page("/incidents/2/removed.xlsx")), "Removed "+shrinking.URL+"/p/499]")
	watchtest.Same(t, "page", s.submit("/incidents/2/acknowledge", "back", "/sites/2").is(200, "All good", "Acknowledged").path, "/sites/2")
	s.api("GET", "/sites/2", "").is(200, `"health": "ok"`)

	shrinking.List(shrinking.Pages(0, 500)...)
	s.after(1)
	s.page("/incidents/2").is(200, "Closed", "The 488 URLs that left", "The URLs have returned")
	s.api("GET", "/incidents?limit=1", "").is(200, `"id": 2`, `"kind": "urls-dropped"`, `"state": "closed"`, `"next": "/api/v1/incidents?before=2&limit=1"`)
	s.api("GET", "/incidents?before=2&limit=1", "").is(200, `"id": 1`, `"closed_at": null`).lacks("next")
	s.api("GET", "/incidents?site=2&state=open", "").is(200, `"incidents": []`)
}

func TestTheListShowsTheVerdictAndTheCountsOfTheReport(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 0)
	site.Files(map[string][]string{"/a.xml": site.Pages(0, 9), "/b.xml": nil, "/c.xml": nil, "/d.xml": nil})
	id := s.watch(site.URL)
	s.page("/sites").is(200, "1 error<", "partial").lacks("3 errors", "rejected")
	s.page("/runs/1").is(200, "1 error")
	s.api("GET", "/runs/1", "").is(200, `"errors": 3`)

	site.Files(map[string][]string{"/a.xml": append(site.Pages(0, 9), "None")})
	s.after(1)
	s.api("PATCH", sitePath(id), `{"ignore": ["url-invalid"]}`).is(200)
	s.after(1)
	s.page("/sites/1").is(200, "Ignored errors", "partial").lacks("All good", "No errors or warnings", "no errors any more")
}

func TestASitesPageShowsRobotsTxtItsRoundAndItsConsoles(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 30)
	named := "Sitemap: " + site.URL + "/sitemap.xml\n"
	site.Robots(http.StatusOK, "User-agent: *\nDisallow: /cart\n"+named)
	s.api("POST", "/sites", `{"url": "`+site.URL+`", "sample": 4}`).is(201)
	s.settle()
	site.Robots(http.StatusOK, "User-agent: *\r\nDisallow: /<b>\r\n"+named)
	s.after(1)
	watchtest.Must(s.Store.ClaimConsoles(t.Context(), epoch, epoch))(t)
	sitemap := consoles.Sitemap{URL: site.URL + "/sitemap.xml", Known: true, Ours: true, LastRead: &epoch, Errors: new(3), URLs: new(2), Predicted: report.Accepted}
	answer := consoles.Console{State: consoles.OK, Sitemaps: []consoles.Sitemap{sitemap}}
	watchtest.Check(t, s.Store.SetConsoles(t.Context(), 1, store.ConsoleAnswers{At: epoch, Result: consoles.Result{Consoles: map[report.Engine]consoles.Console{report.Google: answer}}}))
	s.page("/sites/1").is(200, "8 of 30 pages in this round", "needs 6 more runs", "Google reports errors", "Google Search Console", "3 errors, 2 URLs",
		"Changed on 2 Mar 2026", "<li>  User-agent: *", "<del>− Disallow: /cart", "<ins>+ Disallow: /&lt;b&gt;")
}
