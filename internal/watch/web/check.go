package web

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/repair"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// csvExamples lists every entry of a file that is within the limit.
	csvExamples = 50_000

	uploadTarget = "-"
	uploadFile   = "upload"
)

// check is one check made from the form. Its ID cannot be guessed.
type check struct {
	ID string
	// Name is the address that is checked, or the name of what was sent.
	Name    string
	target  string
	options audit.Options
	at      time.Time
	folder  string

	progress atomic.Pointer[fetched.Progress]
	stop     context.CancelFunc
	// done is closed once reports or err is set.
	done    chan struct{}
	reports map[words.Lang]*report.Report
	err     error

	repairing sync.Mutex
	repairs   [len(words.Langs)]*repair.Result
}

func newCheck(name, target string, options audit.Options) (*check, error) {
	folder, err := os.MkdirTemp("", "sitemapctl-check-")
	c := &check{ID: rand.Text(), Name: name, target: target, options: options, at: options.Now(), folder: folder, done: make(chan struct{})}
	c.progress.Store(&fetched.Progress{})
	return c, err
}

func (c *check) discard() { _ = os.RemoveAll(c.folder) } // whatever is left is in the temporary folder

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
		options.OnProgress = func(p fetched.Progress) { c.progress.Store(&p) }
		result, err := audit.Run(ctx, c.target, options)
		if err != nil {
			return err
		}
		c.reports = map[words.Lang]*report.Report{}
		for _, lang := range words.Langs {
			found := result.Report(lang)
			c.adaptToUpload(found, lang)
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
		return refusePrivateTarget(c.reports[words.English], c.target)
	})
}

// adaptToUpload calls an upload by its name, where the report has "-", and gives
// advice that fits the form rather than the command line.
func (c *check) adaptToUpload(found *report.Report, lang words.Lang) {
	if c.target != uploadTarget {
		return
	}
	for i := range found.Targets {
		found.Targets[i].Target = c.Name
		found.Targets[i].FixCommand = ""
	}
	for i := range found.Files {
		file := &found.Files[i]
		file.Target = c.Name
		if file.Source == uploadTarget {
			file.Source = c.Name
		}
		for j := range file.Findings {
			switch finding := &file.Findings[j]; finding.Rule {
			case catalogue.LocationUnknown.ID:
				finding.Help = lang.Say("web.check.give-address")
			case catalogue.ChildNotRead.ID:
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

// refusePrivateTarget refuses a target whose own name turned out to be a private address.
func refusePrivateTarget(found *report.Report, target string) error {
	address, _ := weburl.Parse(target)
	refused := false
	for _, file := range found.Files {
		if file.Bytes > 0 {
			return nil // the site answered, and only points somewhere private
		}
		refused = refused || slices.ContainsFunc(file.Findings, func(f report.Finding) bool { return f.Rule == catalogue.AddressRefused.ID })
	}
	if refused {
		return refuse(http.StatusBadRequest, "web.error.leads-private", words.Text("host", address.Origin.Host()))
	}
	return nil
}
