package web

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

func describedRoutes(t *testing.T) (routes []string) {
	t.Helper()
	document := decode[struct{ Paths map[string]map[string]any }](reply{t: t, body: openAPI})
	for path, operations := range document.Paths {
		for method := range operations {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	return slices.Sorted(slices.Values(routes))
}

func TestOpenAPIDescribesExactlyTheRoutes(t *testing.T) {
	var server Server
	var routes []string
	for _, route := range server.apiRoutes() {
		routes = append(routes, route.pattern)
	}
	watchtest.Same(t, "routes", describedRoutes(t), slices.Sorted(slices.Values(routes)))
	for _, route := range server.pageRoutes() {
		if strings.Contains(route.pattern, "/api/") {
			t.Errorf("%s is not among the API's routes", route.pattern)
		}
	}
}

// Every operation is called, and what it takes and gives is held to its schemas.
func TestOpenAPIDescribesWhatIsSentAndAnswered(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 3)
	document := watchtest.Must(jsonschema.UnmarshalJSON(strings.NewReader(s.api("GET", "/openapi.json", "").is(200).body)))(t)
	schemas := document.(map[string]any)["components"].(map[string]any)["schemas"].(map[string]any)
	for _, name := range []string{"Site", "Run", "Incident", "Error", "Client", "Grant", "MonthlyReport", "MonthlySite"} { // so that a field cannot go undescribed
		schemas[name].(map[string]any)["additionalProperties"] = false
	}
	compiler := jsonschema.NewCompiler()
	watchtest.Check(t, compiler.AddResource("urn:openapi", document))
	called := map[string]bool{}
	call := func(route, body string, status int) {
		t.Helper()
		method, path, _ := strings.Cut(route, " ")
		answer := s.send(method, strings.NewReplacer("{id}", "1", "{link}", "1", "{token}", "2").Replace(path), strings.NewReader(body)).is(status)
		hold := func(part, text string) {
			t.Helper()
			at := fmt.Sprintf("urn:openapi#/paths/%s/%s/%s/content/application~1json/schema", strings.ReplaceAll(path, "/", "~1"), strings.ToLower(method), part)
			if err := watchtest.Must(compiler.Compile(at))(t).Validate(watchtest.Must(jsonschema.UnmarshalJSON(strings.NewReader(text)))(t)); err != nil {
				t.Errorf("%s: %v", route, err)
			}
		}
		if body != "" {
			hold("requestBody", body)
		}
		if answer.header.Get("Content-Type") == "application/json" {
			hold(fmt.Sprint("responses/", status), answer.body)
		}
		called[route] = true
	}
	settings := `"engines": ["google"], "ignore": ["tag-order"], "headers": {"X-Key": "k"}, "sample": 0}`
	call("POST /api/v1/checks", `{"target": "`+site.URL+`", `+settings, 200)
	call("POST /api/v1/sites", `{"url": "`+site.URL+`", "every": "7d", `+settings, 201)
	call("POST /api/v1/sites", `{"url": "`+site.URL+`/"}`, 409)
	s.settle()
	site.List(site.URL)
	call("POST /api/v1/sites/{id}/runs", "", 202)
	s.settle()
	call("POST /api/v1/incidents/{id}/acknowledge", "", 200)
	call("POST /api/v1/clients", `{"name": "Ruiz", "lang": "es", "notify": ["mailto:ana@example.com"]}`, 201)
	call("PATCH /api/v1/clients/{id}", `{"monthly_report": true}`, 200)
	call("PATCH /api/v1/sites/{id}", `{"name": "Shop", "client_id": 1}`, 200)
	call("POST /api/v1/clients/{id}/test", "", 200)
	call("POST /api/v1/clients/{id}/links", `{"name": "Ana"}`, 201)
	call("POST /api/v1/sites/{id}/tokens", "", 201)
	call("POST /api/v1/sites/import", `{"text": "Sites\na.example.com", "dry_run": true}`, 200)
	for _, route := range describedRoutes(t) {
		if strings.HasPrefix(route, "GET ") {
			call(route, "", 200)
		}
	}
	call("DELETE /api/v1/clients/{id}/links/{link}", "", 204)
	call("DELETE /api/v1/sites/{id}/tokens/{token}", "", 204)
	call("DELETE /api/v1/clients/{id}", "", 204)
	call("DELETE /api/v1/sites/{id}", "", 204)
	watchtest.Same(t, "operations called", slices.Sorted(maps.Keys(called)), describedRoutes(t))
}

func TestRunsArePagedNewestFirst(t *testing.T) {
	s := start(t)
	s.watch(watchtest.NewSite(t, 1).URL)
	for range 4 {
		s.after(1)
	}
	var ids []int64
	for next := "/api/v1/sites/1/runs?limit=2"; next != ""; {
		page := decode[struct {
			Runs []runJSON
			Next string
		}](s.send("GET", next, nil).is(200))
		for _, run := range page.Runs {
			ids = append(ids, run.ID)
		}
		next = page.Next
	}
	watchtest.Same(t, "runs", ids, []int64{5, 4, 3, 2, 1})
}

func TestAStoredReportIsReadInEitherLanguage(t *testing.T) {
	s := start(t)
	site := watchtest.NewSite(t, 0)
	site.Handle(http.NotFound)
	s.watch(site.URL)
	s.api("GET", "/runs/1", "").is(200, `"state": "done"`, "server")
	s.api("GET", "/runs/1?lang=es", "").is(200, "servidor")
	s.send("GET", "/api/v1/runs/1", nil, "Accept-Language", "ca, en;q=0.5, es-ES;q=0.9").is(200, "servidor")
}

func TestAFailureIsJSONThatNamesTheCause(t *testing.T) {
	s := start(t)
	const site = `{"url": "http://127.0.0.1", `
	for _, test := range []struct {
		method, path, body string
		status             int
		mentions           string
	}{
		{"POST", "/checks", `{"target": "api_test.go"}`, 400, "not a web address"},
		{"POST", "/checks", `{"target": "-"}`, 400, "not a web address"},
		{"POST", "/checks", `{}`, 400, "give the address"},
		{"POST", "/checks", ``, 400, "one JSON object"},
		{"POST", "/checks", `[]`, 400, "one JSON object"},
		{"POST", "/checks", `{} {}`, 400, "one JSON object"},
		{"POST", "/checks", `{"target": "` + strings.Repeat("a", maxBody) + `"}`, 413, "over 1.0 MB"},
		{"POST", "/sites", site + `"every": 24}`, 400, "every cannot be a JSON number"},
		{"POST", "/sites", site + `"sample": "3"}`, 400, "field sample cannot"},
		{"POST", "/sites", site + `"every": "often"}`, 400, "often"},
		{"POST", "/sites", site + `"ignores": []}`, 400, "ignores"},
		{"POST", "/sites", site + `"ignore": ["tag-ordr"]}`, 400, "tag-order"},
		{"POST", "/sites", site + `"engines": ["baidu"]}`, 400, "baidu"},
		{"POST", "/sites", site + `"sample": 1001}`, 400, "1,000"},
		{"POST", "/sites", site + `"headers": {"A": "b\r\nC: d"}}`, 400, "A"},
		{"POST", "/sites/9/runs", "", 404, "nothing"},
		{"GET", "/sites/9/runs", "", 404, "nothing"},
		{"GET", "/sites/9/runs?limit=0", "", 400, "limit"},
		{"GET", "/runs/abc", "", 404, "nothing"},
		{"DELETE", "/sites/9", "", 404, "nothing"},
		{"GET", "/incidents?site=9", "", 404, "nothing"},
		{"GET", "/incidents?site=x", "", 400, "site"},
		{"GET", "/incidents?state=done", "", 400, "acknowledged"},
		{"POST", "/incidents/9/acknowledge", "", 404, "nothing"},
		{"GET", "/other", "", 404, "nothing"},
		{"PUT", "/sites", "", 405, "GET, POST"},
	} {
		if got := decode[errorJSON](s.api(test.method, test.path, test.body).is(test.status)).Error; !strings.Contains(got, test.mentions) {
			t.Errorf("%s %s %.60s: got %q", test.method, test.path, test.body, got)
		}
	}
	s.api("GET", "/sites", "").is(200, `"sites": []`)
}

func TestPrometheusReadsTheMetrics(t *testing.T) {
	s := start(t, func(s *Server) { s.Version = "a\"b\\c\n" })
	site := watchtest.NewSite(t, 500)
	s.watch(site.URL)
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families := watchtest.Must(parser.TextToMetricFamilies(strings.NewReader(s.send("GET", "/metrics", nil).is(200).body)))(t)
	for name, want := range map[string]float64{"sites": 1, "workers": 1, "runs": 0, "site_urls": 500, "site_limit_ratio": 0.01, "site_errors": 0, "site_health": 3} {
		watchtest.Same(t, name, families["sitemapctl_"+name].GetMetric()[0].GetGauge().GetValue(), want)
	}
	for name, want := range map[string]string{"site_urls": site.URL, "build_info": s.Version} {
		watchtest.Same(t, name, families["sitemapctl_"+name].GetMetric()[0].GetLabel()[0].GetValue(), want)
	}
}

func TestHealthFollowsTheDatabase(t *testing.T) {
	server := Server{Store: watchtest.Open(t, watchtest.SQLite(t)), Log: watchtest.Log(t)}
	get := func(path string) reply {
		answer := httptest.NewRecorder()
		server.handler().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "http://localhost"+path, nil))
		return reply{t: t, status: answer.Code, path: path, body: answer.Body.String()}
	}
	get("/healthz").is(200)
	watchtest.Check(t, server.Store.Close())
	watchtest.Until(t, "a 503", func() bool { return get("/healthz").status == http.StatusServiceUnavailable })
	get("/api/v1/sites").is(500, "Its log has").lacks("sql")
}
