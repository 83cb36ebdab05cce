package web

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

func numbered(format string, count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf(format, i)
	}
	return lines
}

func TestEachLimitOfTheAPIHoldsJustBelowAndAbove(t *testing.T) {
	s := start(t)
	for _, limit := range []struct {
		name, path   string
		most         int
		body         func(n int) string
		below, above int
	}{
		{"bytes of a body", "/clients", maxBody, func(n int) string { return `{"name": "A"}` + strings.Repeat(" ", n-len(`{"name": "A"}`)) }, 201, 413},
		{"characters of a name", "/clients", 200, func(n int) string { return `{"name": "` + strings.Repeat("ñ", n) + `"}` }, 201, 400},
		{"destinations", "/clients", 20, func(n int) string {
			return `{"name": "A", "notify": [` + strings.Join(numbered(`"%d@example.com"`, n), ",") + "]}"
		}, 201, 400},
		{"sites in a list", "/sites/import", 2000, func(n int) string {
			return `{"dry_run": true, "text": "` + strings.Join(numbered("s%d.example.com", n), `\n`) + `"}`
		}, 200, 400},
		{"bytes of an address", "/sites", 2000, func(n int) string { return fmt.Sprintf(`{"url": "https://example.com/%0*d"}`, n-20, 0) }, 201, 400},
		{"pages of a sample", "/sites", 1000, func(n int) string { return fmt.Sprintf(`{"url": "a%d.example.com", "sample": %[1]d}`, n) }, 201, 400},
		{"seconds of an interval", "/sites", 31 * 24 * 3600, func(n int) string { return fmt.Sprintf(`{"url": "b%d.example.com", "every": "%[1]ds"}`, n) }, 201, 400},
		{"seconds under the least interval", "/sites", 0, func(n int) string { return fmt.Sprintf(`{"url": "c%d.example.com", "every": "%ds"}`, n, 60-n) }, 201, 400},
	} {
		got := []int{s.api("POST", limit.path, limit.body(limit.most)).status, s.api("POST", limit.path, limit.body(limit.most+1)).status}
		watchtest.Same(t, limit.name, got, []int{limit.below, limit.above})
	}
}

// A form within its limits is refused only for lacking an address, so none of its files is judged.
func TestAFormsFilesAndTextHoldJustBelowAndAbove(t *testing.T) {
	s := start(t)
	var files []string
	for _, name := range numbered("old:%d.txt", maxFiles+1) {
		files = append(files, name, "/a")
	}
	s.sendForm("/redirects", files[2:]...).is(400, "Give the address")
	s.sendForm("/redirects", files...).is(413, "at most 100 files")
	s.sendForm("/coverage", "notes", strings.Repeat("a", maxPaste)).is(400, "Give the address")
	s.sendForm("/coverage", "notes", strings.Repeat("a", maxPaste+1)).is(413, "upload it as a file")
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

func TestLargeUploadsAreNotHeldInMemory(t *testing.T) {
	captest.Large(t)
	captest.Cap{MB: 90, CPU: 30 * time.Second}.Test(t, func() {
		s := start(t)
		const head, tail = "--b\r\nContent-Disposition: form-data; name=logs; filename=a.log\r\n\r\n", "\r\n--b--\r\n"
		send := func(size int) reply {
			body := io.MultiReader(strings.NewReader(head), io.LimitReader(spaces{}, int64(size-len(head+tail))), strings.NewReader(tail))
			return s.send("POST", "/coverage", body, "Accept", "text/html", "Content-Type", "multipart/form-data; boundary=b")
		}
		send(maxUpload).is(400, "Give the address")
		send(maxUpload+1).is(413, "over 100")
	})
}

func TestLargeListsOfOldURLsAndOfOccurrencesStopAtTheirLimits(t *testing.T) {
	captest.Large(t)
	captest.Cap{MB: 1200, CPU: 3 * time.Minute}.Test(t, func() {
		s := start(t, func(s *Server) {
			s.Fetch.AllowPrivate = false
			s.Fetch.Transport = publicSite{}
		})
		// The guard refuses each of these old URLs, so nothing is fetched.
		old := numbered(watchtest.NewSite(t, 0).URL+"/%d", maxOldURLs+1)
		s.sendForm("/redirects", "new", "example.com", "old:old.txt", strings.Join(old[1:], "\n")).is(200, "200,000")
		s.sendForm("/redirects", "new", "example.com", "old:old.txt", strings.Join(old, "\n")).is(422, "more than 200,000")

		for _, count := range []int{listedExamples, listedExamples + 1} {
			sitemap := watchtest.Sitemap(append(numbered("no-url-%d", count), "https://example.com/?a&b")...)
			check := s.finished(s.upload("a.xml", strings.NewReader(sitemap))).path
			for _, file := range []string{"/findings.csv", "/rejected.csv"} {
				rows := s.page(check + file).is(200).body
				listed := 0
				for row := range strings.Lines(rows) {
					if strings.Contains(row, "url-invalid") && strings.Contains(row, ",no-url-") {
						listed++
					}
				}
				got := []any{listed, strings.Contains(rows, "1 more is not listed")}
				watchtest.Same(t, file, got, []any{listedExamples, count > listedExamples})
			}
		}
	})
}

func TestDraftsAreKeptForAnHourAndUpToTheirSize(t *testing.T) {
	var kept drafts
	draftOf := func(size int) url.Values { return url.Values{"a": {strings.Repeat("a", size-draftOverhead-len("a="))}} }
	first := kept.keep(draftOf(1000), epoch)
	isKept := func(after time.Duration) bool { return kept.find(first, epoch.Add(after)) != nil }
	watchtest.Same(t, "after an hour, and a second more", []bool{isKept(time.Hour), isKept(time.Hour + time.Second)}, []bool{true, false})
	kept.keep(draftOf(maxDraftBytes-1000), epoch)
	watchtest.Same(t, "when they are full", isKept(0), true)
	kept.keep(url.Values{}, epoch)
	watchtest.Same(t, "after one more", isKept(0), false)
}

// pretendTask takes some time, and then holds some rows.
type pretendTask struct {
	takes time.Duration
	held  int
}

func (p pretendTask) rows() int { return p.held }

func (p pretendTask) run(ctx context.Context, _ *job) error {
	select {
	case <-time.After(p.takes):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func startPretending(pool *jobPool, kind jobKind, task pretendTask) (*job, error) {
	j := newJob(kind, "", "", task)
	j.key = j.ID
	return pool.startOrJoin(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", nil), j, time.Now)
}

func withPool(t *testing.T, test func(*testing.T, *jobPool)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, &jobPool{ctx: t.Context(), log: slog.New(slog.DiscardHandler), slots: make(slotPool, maxChecks)})
	})
}

func TestAJobIsStoppedAtItsTimeLimit(t *testing.T) {
	withPool(t, func(t *testing.T, pool *jobPool) {
		for kind, limit := range map[jobKind]time.Duration{checkJob: 15 * time.Minute, redirectsJob: 6 * time.Hour} {
			quick := watchtest.Must(startPretending(pool, kind, pretendTask{takes: limit - time.Second}))(t)
			slow := watchtest.Must(startPretending(pool, kind, pretendTask{takes: limit + time.Second}))(t)
			watchtest.Same(t, string(kind), fmt.Sprint(quick.wait(t.Context()), slow.wait(t.Context())), "<nil> it took too long, and was stopped")
		}
	})
}

func TestAFifthJobWaitsThreeSeconds(t *testing.T) {
	for takes, isRefused := range map[time.Duration]bool{2900 * time.Millisecond: false, 3100 * time.Millisecond: true} {
		withPool(t, func(t *testing.T, pool *jobPool) {
			for range 4 {
				watchtest.Must(startPretending(pool, checkJob, pretendTask{takes: takes}))(t)
			}
			_, err := startPretending(pool, checkJob, pretendTask{})
			watchtest.Same(t, "refused", err != nil, isRefused)
			pool.running.Wait()
		})
	}
}

func TestNewWorkIsRefusedWhenTheKeptResultsAreAtALimit(t *testing.T) {
	finish := func(t *testing.T, pool *jobPool, rows int) *job {
		j := watchtest.Must(startPretending(pool, checkJob, pretendTask{held: rows}))(t)
		<-j.done
		return j
	}
	for name, limit := range map[string]struct {
		most int
		keep func(t *testing.T, pool *jobPool, amount int)
	}{
		"results": {500, func(t *testing.T, pool *jobPool, amount int) {
			for range amount {
				finish(t, pool, 0)
			}
		}},
		"rows": {3_000_000, func(t *testing.T, pool *jobPool, amount int) { finish(t, pool, amount) }},
		"megabytes": {4096, func(t *testing.T, pool *jobPool, amount int) {
			finish(t, pool, 0).files = scratchFiles{{size: int64(amount) << 20}}
		}},
	} {
		withPool(t, func(t *testing.T, pool *jobPool) {
			limit.keep(t, pool, limit.most-1)
			limit.keep(t, pool, 1)
			if _, err := startPretending(pool, checkJob, pretendTask{}); err == nil || !strings.Contains(err.Error(), "too many results") {
				t.Errorf("past the limit of %s: %v", name, err)
			}
		})
	}
}

func TestALargeCheckWaitsForTheMemoryThatRunsHold(t *testing.T) {
	s := start(t)
	s.page("/").is(200) // The server has made s.jobs by the time it answers.
	isHeld, release := make(chan struct{}), make(chan struct{})
	go func() {
		_ = s.Budget.Read(t.Context(), func(_ context.Context, onProgress func(fetched.Progress)) error {
			onProgress(fetched.Progress{URLs: 3_000_000})
			close(isHeld)
			<-release
			return nil
		})
	}()
	<-isHeld
	s.finished(s.upload("small.txt", strings.NewReader("https://example.com/\n"))).is(200, "1 URL")
	large := s.upload("large.txt", strings.NewReader(strings.Join(numbered("https://example.com/%d", 60_000), "\n")))
	j := s.jobs.list(s.Now())[0]
	watchtest.Until(t, "the check to read past its free share", func() bool { return j.Progress().URLs > 50_000 })
	s.page(large.path).is(200, "<progress")
	close(release)
	s.finished(large).is(200, "60,000 URLs").lacks("partial")
}
