package indexnow

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const testKey = "0123456789abcdef"

func address(t *testing.T, raw string) weburl.URL {
	t.Helper()
	u, problem := weburl.Parse(raw)
	if problem != weburl.None {
		t.Fatalf("%s is not valid", raw)
	}
	return u
}

func TestCheckKey(t *testing.T) {
	for key, valid := range map[string]bool{
		"Abcd-123": true, strings.Repeat("a", 128): true,
		"1234567": false, strings.Repeat("a", 129): false, "abcd_1234": false, "abcd1234\n": false, "contraseña": false,
	} {
		if err := CheckKey(key); (err == nil) != valid {
			t.Errorf("%q: %v", key, err)
		}
	}
}

func TestPlanHasOneHostInABatch(t *testing.T) {
	const keyFile = "https://b.example/shop/key.txt"
	got := NewPlan(
		[]string{"https://b.example/shop/año", "/relative", "http://B.example/top", "https://u:secret@a.example/"},
		Key{testKey, address(t, keyFile)},
	)
	want := Plan{
		Batches: []Batch{
			{"a.example", testKey, "", []string{"https://a.example/"}},
			{"b.example", testKey, keyFile, []string{"https://b.example/shop/a%C3%B1o", "http://b.example/top"}},
		},
		Invalid: []string{"/relative"}, Uncovered: []string{"http://B.example/top"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestPlanSplitsAtTenThousand(t *testing.T) {
	locs := make([]string, 10_001)
	for i := range locs {
		locs[i] = fmt.Sprint("https://example.com/", i)
	}
	if plan := NewPlan(locs, Key{}); len(plan.Batches) != 2 || len(plan.Batches[0].URLs) != 10_000 || plan.Size() != len(locs) {
		t.Errorf("%d batches, %d URLs", len(plan.Batches), plan.Size())
	}
}

// exchange is what came of a submission to a mock endpoint.
type exchange struct {
	hosts    string // of the requests, in order
	replies  []Reply
	received int
}

// submitTo sends two batches for host a and one for b. answer gets the request's number.
func submitTo(t *testing.T, retries int, answer func(w http.ResponseWriter, n int)) exchange {
	t.Helper()
	var x exchange
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var batch Batch
		if err := json.NewDecoder(r.Body).Decode(&batch); err != nil || batch.Key != testKey || r.Method != http.MethodPost ||
			r.URL.Path != "/indexnow" || r.Header.Get("Content-Type") != "application/json; charset=utf-8" || r.Header.Get("Authorization") != "" {
			t.Errorf("%s %s %v: %+v, %v", r.Method, r.URL, r.Header, batch, err)
		}
		x.hosts += batch.Host
		answer(w, len(x.hosts))
	}))
	options := fetch.Defaults()
	options.Retries, options.Header = retries, http.Header{"Authorization": {"for the site alone"}}
	one := []string{"https://example.com/"}
	batches := []Batch{{"a", testKey, "", one}, {"a", testKey, "", one}, {"b", testKey, "", one}}
	received, err := Submit(t.Context(), address(t, mock.URL+"/indexnow"), batches, options, func(r Reply) { x.replies = append(x.replies, r) })
	mock.Close()
	if err != nil {
		t.Fatal(err)
	}
	x.received = received
	return x
}

func TestEachAnswerIsExplained(t *testing.T) {
	for status, want := range map[int]struct {
		hosts    string
		received int
		says     string
	}{
		200: {"aab", 3, "received"},
		202: {"aab", 3, "not yet checked the key at https://a/KEY.txt"},
		400: {"ab", 0, "format"},
		403: {"ab", 0, "holds just the key at https://a/KEY.txt"},
		422: {"ab", 0, "do not belong"},
		429: {"a", 0, "Retry-After: 600"},
		503: {"a", 0, "failing"},
		404: {"a", 0, "--endpoint"},
		307: {"a", 0, "redirects to /elsewhere"},
	} {
		x := submitTo(t, 0, func(w http.ResponseWriter, _ int) {
			w.Header().Set("Retry-After", "600")
			if status == http.StatusTemporaryRedirect {
				w.Header().Set("Location", "/elsewhere")
			}
			w.WriteHeader(status)
		})
		if said := x.replies[0].Message().In(words.English); x.hosts != want.hosts || x.received != want.received || !strings.Contains(said, want.says) {
			t.Errorf("%d: sent %q, %d received, said %q", status, x.hosts, x.received, said)
		}
	}
}

func TestABusyEndpointIsTriedAgain(t *testing.T) {
	x := submitTo(t, 1, func(w http.ResponseWriter, n int) {
		if n == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	if x.hosts != "aaab" || x.received != 3 {
		t.Errorf("sent %q, %d received", x.hosts, x.received)
	}
}

func TestTheEndpointIsQuotedWithoutTheKey(t *testing.T) {
	for body, want := range map[string]string{
		`{"errorCode": "X", "message": "No ` + testKey + `.txt"}`: "No KEY.txt",
		"Invalid key\n":          "Invalid key",
		"<html>Forbidden</html>": "",
	} {
		x := submitTo(t, 0, func(w http.ResponseWriter, _ int) {
			w.WriteHeader(http.StatusForbidden)
			_, _ = io.WriteString(w, body)
		})
		if got := x.replies[0].Detail; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
