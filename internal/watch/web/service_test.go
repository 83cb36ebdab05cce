package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

var epoch = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

// service is a running server, and a visitor who keeps cookies.
type service struct {
	*Server
	t      *testing.T
	base   string
	client *http.Client
	day    atomic.Int64
	log    watchtest.LogBuffer
	// work starts the monitor, whose polling most tests can do without.
	work func()
}

func start(t *testing.T, changes ...func(*Server)) *service {
	t.Helper()
	t.Parallel()
	s := &service{t: t, client: &http.Client{Jar: watchtest.Must(cookiejar.New(nil))(t)}}
	s.Server = &Server{
		Store: watchtest.Open(t, watchtest.SQLite(t)), Fetch: fetch.Defaults(), Version: "test",
		Log: s.log.Logger(t), Budget: new(monitor.Budget),
		Now: func() time.Time { return epoch.AddDate(0, 0, int(s.day.Load())) },
	}
	s.Fetch.AllowPrivate = true
	s.Fetch.Timeout = time.Hour
	for _, change := range changes {
		change(s.Server)
	}
	listener := watchtest.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	s.base = "http://" + listener.Addr().String()
	ctx, stop := context.WithCancel(t.Context())
	var wait func()
	s.work = func() {
		if wait == nil {
			m := &monitor.Monitor{Store: s.Store, Log: s.Log, Fetch: s.Fetch, Mail: s.Mail, Now: s.Now, Heartbeat: 400 * time.Millisecond}
			wait = watchtest.Must(m.Start(ctx))(t)
		}
	}
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()
	t.Cleanup(func() {
		s.client.CloseIdleConnections()
		stop()
		if wait != nil {
			wait()
		}
		watchtest.Check(t, <-served)
	})
	return s
}

// reply is the last answer to a request, after any redirects.
type reply struct {
	t          *testing.T
	status     int
	path, body string
	header     http.Header
}

// send takes headers as pairs of name and value.
func (s *service) send(method, path string, body io.Reader, headers ...string) reply {
	request := watchtest.Must(http.NewRequestWithContext(s.t.Context(), method, s.base+path, body))(s.t)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response := watchtest.Must(s.client.Do(request))(s.t)
	defer response.Body.Close()
	return reply{s.t, response.StatusCode, response.Request.URL.RequestURI(), string(watchtest.Must(io.ReadAll(response.Body))(s.t)), response.Header}
}

func (s *service) api(method, path, body string) reply {
	return s.send(method, "/api/v1"+path, strings.NewReader(body))
}

func (s *service) page(path string) reply { return s.send("GET", path, nil, "Accept", "text/html") }

// submit sends a form with its engine boxes ticked, and the given pairs of name and value.
func (s *service) submit(path string, fields ...string) reply {
	form := url.Values{"engine": {"protocol", "yandex", "google", "bing"}}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return s.send("POST", path, strings.NewReader(form.Encode()), "Accept", "text/html", "Content-Type", "application/x-www-form-urlencoded")
}

func (s *service) upload(name string, content io.Reader) reply {
	var head, tail bytes.Buffer
	form := multipart.NewWriter(&head)
	watchtest.Check(s.t, form.WriteField("engine", "google"))
	watchtest.Must(form.CreateFormFile("file", name))(s.t)
	tail.WriteString("\r\n--" + form.Boundary() + "--\r\n")
	return s.send("POST", "/checks?from=upload", io.MultiReader(&head, content, &tail), "Accept", "text/html", "Content-Type", form.FormDataContentType())
}

// finished follows a check from its progress to its result.
func (s *service) finished(r reply) reply {
	watchtest.Until(s.t, "the check", func() bool {
		if strings.Contains(r.body, "data-refresh") {
			r = s.page(r.path)
			return false
		}
		return true
	})
	return r
}

func (s *service) watch(address string) int64 {
	id := watchtest.Must(s.Store.AddSite(s.t.Context(), model.Site{URL: address, Every: 24 * time.Hour}, s.Now()))(s.t)
	s.settle()
	return id
}

// settle waits until every site that is due has had its run.
func (s *service) settle() {
	watchtest.Check(s.t, s.Store.QueueDue(s.t.Context(), s.Now()))
	s.work()
	watchtest.Until(s.t, "the runs", func() bool {
		backlog := watchtest.Must(s.Store.Backlog(s.t.Context()))(s.t)
		return backlog.Queued+backlog.Running == 0
	})
}

func (s *service) after(days int64) {
	s.day.Add(days)
	s.settle()
}

// is wants a status, and a body with the texts in this order.
func (r reply) is(status int, texts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%s: status %d, want %d: %.600s", r.path, r.status, status, r.body)
	}
	rest := r.body
	for _, text := range texts {
		var found bool
		_, rest, found = strings.Cut(rest, text)
		if !found {
			r.t.Fatalf("%s lacks %q, or has it too early:\n%s", r.path, text, r.body)
		}
	}
	return r
}

func (r reply) lacks(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.body, text) {
			r.t.Errorf("%s has %q", r.path, text)
		}
	}
	return r
}

func decode[T any](r reply) (value T) {
	watchtest.Check(r.t, json.Unmarshal([]byte(r.body), &value))
	return value
}
