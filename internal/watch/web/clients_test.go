package web

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monthly"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/report"
)

func withMail(t *testing.T, inbox *watchtest.Inbox) func(*Server) {
	return func(s *Server) { s.Mail = watchtest.Must(notify.ParseMailServer(inbox.SMTP))(t) }
}

func TestAlertsGoToTheirClientInItsLanguage(t *testing.T) {
	own, other := watchtest.NewInbox(t), watchtest.NewInbox(t)
	a := startAgency(t, withMail(t, own))
	a.asStaff("PATCH", "/clients/1", `{"lang": "es", "notify": ["`+own.Hook+`/hunter2", "mailto:ana+seo@example.com"]}`).is(200).lacks("hunter2")
	a.asStaff("PATCH", "/clients/2", `{"notify": ["`+other.Hook+`"]}`).is(200)
	shown := decode[clientJSON](a.asStaff("GET", "/clients/1", "")).Notify
	a.asStaff("PATCH", "/clients/1", `{"notify": ["`+strings.Join(shown, `", "`)+`"]}`).is(200, shown...)

	a.sites[0].List(a.sites[0].Pages(0, 10)...)
	a.after(1)
	watchtest.Until(t, "the alerts", func() bool { return watchtest.Must(a.Store.Backlog(t.Context()))(t).Unsent == 0 })
	watchtest.Same(t, "messages of each client", []int{len(own.Messages()), len(other.Messages())}, []int{2, 0})
	both := slices.Sorted(slices.Values(own.Messages()))
	reply{t: t, body: strings.Join(both, "")}.is(0, "ana+seo@example.com", "urls-dropped", " de ")

	own.Refuses.Store(true)
	a.asStaff("POST", "/clients/1/test", "").is(200, `"sent": true`, `"sent": false`, "450")
	reply{t: t, body: own.Messages()[2]}.is(0, `"event":"test"`, "Prueba")
	reply{t: t, body: watchtest.Must(a.Store.Client(t.Context(), 1))(t).Notify[1].Error}.is(0, "***").lacks("ana+seo")
}

func TestAClientsDestinationPassesTheGuard(t *testing.T) {
	inbox := watchtest.NewInbox(t)
	s := start(t, func(s *Server) {
		s.Fetch.AllowPrivate = false
		s.Fetch.Network.Proxy = func(*url.URL) (*url.URL, error) { return nil, nil }
		s.Fetch.Network.Resolve = func(context.Context, string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		}
	})
	s.api("POST", "/clients", `{"name": "Ruiz", "notify": ["`+inbox.Hook+`"]}`).is(400, "--allow-private")
	s.api("POST", "/clients", `{"name": "Ruiz", "notify": ["`+inbox.SMTP+`&to=a@example.com"]}`).is(400, "webhook")
	s.api("POST", "/clients", `{"name": "Ruiz", "notify": ["`+strings.Replace(inbox.Hook, "127.0.0.1", "intranet.example.com", 1)+`", "ana@example.com"]}`).is(201)
	s.submit("/clients/1/test?lang=es").is(200, "did not reach 2 addresses")
	s.page("/clients/1?lang=es").is(200, "lleva a una red privada", "no tiene servidor de correo")
	s.page("/clients?lang=en").is(200, "did not arrive")
	watchtest.Same(t, "messages", len(inbox.Messages()), 0)
}

func TestABadClientOrChangeIsRefusedAndChangesNothing(t *testing.T) {
	a := startAgency(t)
	for _, test := range []struct {
		route, body string
		status      int
		mentions    string
	}{
		{"POST /clients", `{"name": " "}`, 400, "a name"},
		{"POST /clients", `{"name": "` + strings.Repeat("ñ", 201) + `"}`, 400, "200"},
		{"POST /clients", `{"name": "A", "lang": "fr"}`, 400, "en or es"},
		{"POST /clients", `{"name": "A", "notify": "a@example.com"}`, 400, "notify"},
		{"POST /clients", `{"name": "A", "notify": ["a@example.com", "mailto:nobody"]}`, 400, "address 2"},
		{"PATCH /clients/1", `{"name": "B", "notify": ["https://example.com/***"]}`, 400, "in full"},
		{"PATCH /clients/9", `{}`, 404, "nothing"},
		{"POST /clients/9/links", "", 404, "nothing"},
		{"GET /sites/9/tokens", "", 404, "nothing"},
		{"GET /clients/1/report?month=2026-13", "", 400, "2026-12"},
		{"GET /clients/1/report?format=pdf", "", 400, "html or json"},
		{"POST /sites", `{"url": "a.example.com", "client_id": 9}`, 400, "client"},
		{"POST /sites/import", `{"dry_run": true}`, 400, "text"},
		{"PATCH /sites/1", `{"name": "B", "client_id": 9}`, 400, "client"},
		{"PATCH /sites/1", `{"name": "B", "every": "often"}`, 400, "often"},
		{"PATCH /sites/1", `{"name": "B", "url": "` + a.sites[1].URL + `"}`, 409, `"id": 2`},
		{"PATCH /sites/1", `{"client": 2}`, 400, "client"},
	} {
		method, path, _ := strings.Cut(test.route, " ")
		a.asStaff(method, path, test.body).is(test.status, test.mentions)
	}
	a.asStaff("PATCH", "/clients/2", `{"notify": ["https://example.com/a", "https://example.com/b", "https://example.com/a-long-secret-123"]}`).is(200, `/***"`, `/***"`, `/***123"`)
	a.asStaff("PATCH", "/clients/2", `{"notify": ["https://example.com/***"]}`).is(400, "in full")
	a.asStaff("PATCH", "/clients/2", `{"notify": ["https://example.com/***", "https://example.com/***"]}`).is(200, `/***"`, `/***"`).lacks("***123")
	a.asStaff("GET", "/clients", "").is(200, "Ruiz", "Stone").lacks(`"id": 3`)
	a.asStaff("PATCH", "/sites/1", `{"sample": 3}`).is(200, "Shop of Ruiz", `"client_id": 1`, "24h", `"sample": 3`)
	a.asStaff("GET", "/sites?client=2", "").is(200, "Stone").lacks("Ruiz")
	a.asStaff("PATCH", "/sites/1", `{"client_id": null}`).is(200, `"client_id": null`, `"sample": 3`)
}

func TestAMonthIsToldAsItEnded(t *testing.T) {
	a := startAgency(t)
	site := a.sites[0]
	site.List(site.Pages(0, 130)...)
	a.after(9)
	site.List(append(site.Pages(0, 20), "/relative")...)
	a.after(10)
	site.List(site.Pages(0, 130)...)
	a.after(15)
	a.asStaff("POST", "/sites", `{"url": "`+watchtest.NewSite(t, 1).URL+`", "client_id": 1}`).is(201)
	a.settle()
	a.after(200)

	month := func(name string) monthly.Report {
		return decode[monthly.Report](a.asStaff("GET", "/clients/1/report?month="+name, "").is(200).lacks("Stone"))
	}
	figures := func(f monthly.Figures) []int {
		return []int{*f.URLs, f.Gained, f.Lost, f.IncidentsOpened, f.IncidentsClosed, len(f.Days)}
	}
	march, april := month("2026-03"), month("2026-04")
	watchtest.Same(t, "March", figures(march.Totals), []int{21, 31, 110, 2, 0, 31})
	watchtest.Same(t, "its end", []any{len(march.Sites), march.Sites[0].Health, len(march.Sites[0].ToDo), march.Sites[0].ToDo[1].Rule}, []any{1, model.Critical, 2, "url-invalid"})
	watchtest.Same(t, "April", figures(april.Totals), []int{131, 110, 1, 0, 2, 30})
	for name, want := range map[string]report.ConclusionLevel{"2026-04": "ok", "2026-06": "unknown", "2025-12": "unknown", "2030-01": "unknown"} {
		watchtest.Same(t, name, month(name).Conclusion.Level, want)
	}
	a.asStaff("GET", "/clients/1/report?month=2026-03&format=html&lang=es", "").is(200, "marzo de 2026", "urgente: Shop of Ruiz", "<svg", "Queda por hacer", "sigue abierto").lacks("<script", "monthly.", "ZgotmplZ")
}

func TestAClientIsToldNeitherOfAnothersFormerSiteNorOfOurForms(t *testing.T) {
	a := startAgency(t)
	a.sites[0].List(a.sites[0].Pages(0, 10)...)
	a.after(1)
	locked := watchtest.NewSite(t, 0)
	locked.Handle(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", "Basic")
		w.WriteHeader(http.StatusUnauthorized)
	})
	a.asStaff("PATCH", "/sites/1", `{"url": "`+locked.URL+`/sitemap.xml"}`).is(200)
	a.settle()
	a.asStaff("GET", "/clients/1/report", "").is(200, `"lost": 90`, "urls-dropped")
	a.asStaff("PATCH", "/sites/1", `{"client_id": 2}`).is(200)
	a.asStaff("GET", "/runs/5?lang=es", "").is(200, "«Usuario»")
	a.asStaff("GET", "/clients/2/report?lang=es", "").is(200, "http-status").lacks(`"lost": 90`, "urls-dropped", "«Usuario»")
}

func TestAReportIsMailedOnceWhenItsMonthHasEnded(t *testing.T) {
	inbox := watchtest.NewInbox(t)
	a := startAgency(t, withMail(t, inbox))
	a.asStaff("PATCH", "/clients/1", `{"monthly_report": true, "notify": ["ana@example.com", "`+inbox.Hook+`"]}`).is(200)
	a.asStaff("PATCH", "/clients/2", `{"notify": ["stone@example.com"]}`).is(200)
	isDue := func() bool {
		_, err := a.Store.ClaimMailing(t.Context(), a.Now().Add(time.Hour), a.Now())
		return err == nil
	}
	a.after(30)
	watchtest.Same(t, "due on the 31st", isDue(), false)
	failure := func() string { return watchtest.Must(a.Store.Client(t.Context(), 1))(t).Notify[0].ReportError }
	inbox.Refuses.Store(true)
	a.after(1)
	watchtest.Until(t, "the refusal", func() bool { return failure() != "" })
	inbox.Refuses.Store(false)
	a.after(1)
	watchtest.Until(t, "the report", func() bool { return failure() == "" })
	a.after(1)
	watchtest.Same(t, "due again, and letters", []any{isDue(), len(inbox.Messages())}, []any{false, 1})
	reply{t: t, body: inbox.Messages()[0]}.is(0, "Sitemap report for March 2026: Ruiz", "ruiz-2026-03.html")
}

func TestTheOverviewFiltersAndActsOnSeveralSites(t *testing.T) {
	s := start(t)
	s.api("POST", "/clients", `{"name": "Ángel"}`).is(201)
	const list = `"text": "Web\tNombre\nhttps://www.a.example.com/\tPanadería\nb.example.com\nc.example.com\nhttp://c.example.com/sitemap.xml"`
	s.api("POST", "/sites/import", `{`+list+`, "dry_run": true}`).is(200, "Panadería", `"line": 1`, `"line": 5`).lacks(`"id"`)
	s.api("POST", "/sites/import", `{`+list+`}`).is(200, `"id": 3`)
	s.api("POST", "/sites/import", `{"text": "http://a.example.com/es"}`).is(200, `"sites": []`, "watched already", `"site_id": 1`)

	s.submit("/sites", "action", "assign", "to", "1").is(200, "Choose some sites")
	s.submit("/sites", "action", "assign", "site", "1").is(200, "choose the client")
	s.submit("/sites", "action", "assign", "to", "1", "all", "on", "q", "http://A.example.com/").is(200, "1 site was assigned")
	for _, query := range []string{"client=1", "q=panaderia", "q=angel"} {
		s.page("/sites/?"+query).is(200, "Panadería").lacks("b.example.com")
	}
	confirmation := s.submit("/sites", "action", "delete", "all", "on", "client", "0").is(200, "Delete these 2 sites?", "b.example.com").lacks("Panadería")
	for range 2 {
		s.submit("/sites", "action", "confirm-delete", "site", "2").is(200, "c.example.com").lacks("b.example.com")
		s.submit("/sites/3/delete").is(200, "was deleted")
		s.api("POST", "/sites", `{"url": "c.example.com"}`)
	}
	watchtest.Same(t, "after Back", s.page(confirmation.path).is(200).path, "/sites")
}
