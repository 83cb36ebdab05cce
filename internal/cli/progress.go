package cli

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// A short run shows no progress at all.
const (
	progressDelay    = 400 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// showProgress keeps one line up to date on standard error, if that is a terminal. Pass update as an
// OnProgress option. Call stop, which erases the line, before anything else is printed.
func (a *app) showProgress() (update func(fetched.Progress), stop func()) {
	meter := &progressMeter{lang: a.lang}
	return func(p fetched.Progress) { meter.update(p, time.Now()) }, a.showLine(meter.line)
}

// showLine is showProgress for any text. It calls textAt from another goroutine.
func (a *app) showLine(textAt func(time.Time) string) (stop func()) {
	if !a.isLive(a.stderr) {
		return func() {}
	}
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		drawn := 0
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case now := <-time.After(wait):
				line := []rune(textAt(now))
				room := terminalWidth(a.stderr) - 1
				drawn = min(max(drawn, len(line)), room)
				_, _ = fmt.Fprintf(a.stderr, "\r%-*.*s", drawn, drawn, string(line))
			case <-quit:
				if drawn > 0 { // The line is wider by the ^C that the terminal may have echoed.
					_, _ = fmt.Fprintf(a.stderr, "\r%*s\r", min(drawn+len("^C"), terminalWidth(a.stderr)-1), "")
				}
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(quit)
		drawing.Wait()
	})
}

// progressMeter puts the latest progress into words.
type progressMeter struct {
	lang words.Lang

	mu         sync.Mutex
	latest     fetched.Progress
	pagesBegan time.Time
	frame      int
}

func (m *progressMeter) update(p fetched.Progress, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if p.TotalPages > 0 && m.latest.TotalPages == 0 {
		m.pagesBegan = now
	}
	m.latest = p
}

func (m *progressMeter) line(now time.Time) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	p := m.latest
	if p.TotalPages > 0 {
		return m.pagesLine(min(p.Pages, p.TotalPages), p.TotalPages, now.Sub(m.pagesBegan))
	}
	const spinner = `|/-\`
	m.frame++
	text := words.New("progress.starting")
	if p.TotalFiles > 0 {
		text = words.New("progress.files", words.Number("done", p.Files), words.Count(p.TotalFiles),
			words.Nested("urls", words.New("progress.urls", words.Count(p.URLs))))
	}
	return fmt.Sprintf("%c %s", spinner[m.frame%len(spinner)], text.In(m.lang))
}

func (m *progressMeter) pagesLine(done, total int, spent time.Duration) string {
	const barWidth = 20
	filled := barWidth * done / total
	text := words.New("progress.pages", words.Number("done", done), words.Count(total))
	if done > 0 && spent >= time.Second {
		left := time.Duration(float64(spent) * float64(total-done) / float64(done)).Round(time.Second)
		text = words.New("progress.left", words.Nested("pages", text), words.Text("time", left.String()))
	}
	return strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled) + " " + text.In(m.lang)
}
