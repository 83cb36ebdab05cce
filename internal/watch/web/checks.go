package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/rules"
	"github.com/sitemapctl/sitemapctl/internal/words"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// maxChecks bounds the checks and repairs in flight. One more waits for slotPatience.
	maxChecks    = 4
	slotPatience = 3 * time.Second
	checkLimit   = 15 * time.Minute
	// A finished check is kept for checkLife, among the last keptChecks.
	checkLife  = time.Hour
	keptChecks = 20
	// csvExamples lists every entry of a file that is within the limit.
	csvExamples = 50_000

	uploadTarget = "-"
	uploadFile   = "upload"
)

// checks are those made from the form. They belong to no site, so they are
// kept in this process and a temporary folder, not in the database.
type checks struct {
	ctx     context.Context
	slots   chan struct{}
	running sync.WaitGroup

	mu   sync.Mutex
	kept []*check
}

// check is one of them. Its ID cannot be guessed.
type check struct {
	ID string
	// Name is the address that is checked, or the name of what was sent.
	Name    string
	target  string
	options audit.Options
	at      time.Time
	folder  string

	progress atomic.Pointer[audit.Progress]
	stop     context.CancelFunc
	// done is closed once reports or err is set.
	done    chan struct{}
	reports map[words.Lang]*report.Report
	err     error

	repairing sync.Mutex
	repairs   [len(words.Langs)]*repair.Result
}

func newChecks(ctx context.Context) *checks {
	return &checks{ctx: ctx, slots: make(chan struct{}, maxChecks)}
}

// admit takes a slot, which the caller gives back with release.
func (cs *checks) admit(w http.ResponseWriter, r *http.Request) (release func(), err error) {
	select {
	case cs.slots <- struct{}{}:
		return sync.OnceFunc(func() { <-cs.slots }), nil
	case <-r.Context().Done():
		return nil, r.Context().Err()
	case <-time.After(slotPatience):
		w.Header().Set("Retry-After", "10")
		return nil, refuse(http.StatusTooManyRequests, "web.error.busy", words.Count(maxChecks))
	}
}

func newCheck(name, target string, options audit.Options) (*check, error) {
	folder, err := os.MkdirTemp("", "sitemapctl-check-")
	c := &check{ID: rand.Text(), Name: name, target: target, options: options, at: options.Now(), folder: folder, done: make(chan struct{})}
	c.progress.Store(&audit.Progress{})
	return c, err
}

// start runs c in the background, and calls release when it ends.
func (cs *checks) start(c *check, release func()) {
	var ctx context.Context
	ctx, c.stop = context.WithTimeout(cs.ctx, checkLimit)
	cs.mu.Lock()
	cs.kept = append(cs.kept, c)
	full := len(cs.kept) > keptChecks
	oldest := slices.IndexFunc(cs.kept, (*check).isDone)
	if full && oldest >= 0 {
		defer cs.forget(cs.kept[oldest])
	}
	cs.mu.Unlock()
	cs.running.Go(func() {
		defer close(c.done)
		defer release()
		defer c.stop()
		defer func() { // as net/http does for a request: one bad file must not end the service
			if fault := recover(); fault != nil {
				c.err = fmt.Errorf("panic: %v", fault)
			}
		}()
		id := c.ID // so that the timer keeps no report alive
		defer time.AfterFunc(checkLife, func() { cs.forget(cs.find(id)) })
		c.err = c.run(ctx)
	})
}

func (cs *checks) find(id string) *check {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if i := slices.IndexFunc(cs.kept, func(c *check) bool { return c.ID == id }); i >= 0 {
		return cs.kept[i]
	}
	return nil
}

func (cs *checks) forget(c *check) {
	if c == nil {
		return
	}
	cs.mu.Lock()
	cs.kept = slices.DeleteFunc(cs.kept, func(other *check) bool { return other == c })
	cs.mu.Unlock()
	c.discard()
}

// close is called once the context has ended.
func (cs *checks) close() {
	cs.running.Wait()
	cs.mu.Lock()
	defer cs.mu.Unlock()
	for _, c := range cs.kept {
		c.discard()
	}
}

func (c *check) discard() { _ = os.RemoveAll(c.folder) } // the system clears what is left

func (c *check) isDone() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// withInput calls use with the options that read the check's target.
func (c *check) withInput(use func(audit.Options) error) error {
	options := c.options
	if c.target == uploadTarget {
		upload, err := os.Open(filepath.Join(c.folder, uploadFile))
		if err != nil {
			return err
		}
		defer upload.Close()
		options.Stdin = upload
	}
	return use(options)
}

// run writes every occurrence to a CSV file, and keeps the few that a page shows.
func (c *check) run(ctx context.Context) error {
	return c.withInput(func(options audit.Options) error {
		shown := options.MaxExamples
		options.MaxExamples = csvExamples
		options.OnProgress = func(p audit.Progress) { c.progress.Store(&p) }
		result, err := audit.Run(ctx, c.target, options)
		if err != nil {
			return err
		}
		c.reports = map[words.Lang]*report.Report{}
		for _, lang := range words.Langs {
			found := result.Report(lang)
			c.reword(found, lang)
			writeCSV := func(w io.Writer) error { return render.Write(w, found, render.CSV, render.Options{Lang: lang}) }
			if err := createFile(c.csvPath(lang), writeCSV); err != nil {
				return err
			}
			for _, file := range found.Files {
				for i, finding := range file.Findings {
					file.Findings[i].Examples = slices.Clone(finding.Examples[:min(len(finding.Examples), shown)])
				}
			}
			c.reports[lang] = found
		}
		return privateTarget(c.reports[words.English], c.target)
	})
}

// reword calls an upload by its name, where the report has "-", and gives
// advice that fits the form rather than the command line.
func (c *check) reword(found *report.Report, lang words.Lang) {
	if c.target != uploadTarget {
		return
	}
	for i := range found.Targets {
		found.Targets[i].Target, found.Targets[i].FixCommand = c.Name, ""
	}
	for i := range found.Files {
		file := &found.Files[i]
		if file.Target = c.Name; file.Source == uploadTarget {
			file.Source = c.Name
		}
		for j := range file.Findings {
			switch finding := &file.Findings[j]; finding.Rule {
			case rules.LocationUnknown.ID:
				finding.Help = lang.Say("web.check.give-address")
			case rules.ChildNotRead.ID:
				finding.Help = lang.Say("web.check.by-address")
			}
		}
	}
}

func (c *check) csvPath(lang words.Lang) string { return filepath.Join(c.folder, lang.String()+".csv") }

func createFile(path string, fill func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// privateTarget refuses a target whose own name turned out to be a private address.
func privateTarget(found *report.Report, target string) error {
	address, _ := weburl.Parse(target)
	refused := false
	for _, file := range found.Files {
		if file.Bytes > 0 {
			return nil // the site answered, and only points somewhere private
		}
		refused = refused || slices.ContainsFunc(file.Findings, func(f report.Finding) bool { return f.Rule == rules.AddressRefused.ID })
	}
	if refused {
		return refuse(http.StatusBadRequest, "web.error.leads-private", words.Text("host", address.Origin.Host()))
	}
	return nil
}
