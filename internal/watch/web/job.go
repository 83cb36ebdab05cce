package web

import (
	"context"
	"crypto/rand"
	"sync/atomic"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

// jobKind names a job's texts and its pages.
type jobKind string

const (
	checkJob     jobKind = "check"
	repairJob    jobKind = "repair"
	redirectsJob jobKind = "redirects"
	coverageJob  jobKind = "coverage"
)

// task is the work of one kind of job, and then its result.
type task interface {
	run(ctx context.Context, j *job) error
	// rows is how many URLs or occurrences the result holds in memory.
	rows() int
}

// job is one piece of work that a form asked for. Its ID cannot be guessed.
type job struct {
	ID   string
	Kind jobKind
	// Name is the address that it is about, or the name of what was sent.
	Name      string
	StartedAt time.Time

	task task
	// key is equal for two jobs that would do the same.
	key string
	// parent is kept for as long as this job is, which reads its files.
	parent *job
	files  scratchFiles
	budget *monitor.Budget

	progress atomic.Pointer[progress]
	stop     context.CancelFunc
	// done is closed once the task has its result, and the fields below are set.
	done    chan struct{}
	endedAt time.Time
	err     error
}

func newJob(kind jobKind, name, key string, work task) *job {
	j := &job{ID: rand.Text(), Kind: kind, Name: name, key: string(kind) + key, task: work, done: make(chan struct{})}
	j.progress.Store(&progress{})
	return j
}

// progress is how far a job has come.
type progress struct {
	// Stage is the key of the text that says what is being done, or empty.
	Stage string
	fetched.Progress
	// Lines counts those of the logs.
	Lines int
}

// reporter begins a stage of the job, and gives the function to which the stage reports.
func (j *job) reporter(stage string) func(fetched.Progress) {
	j.progress.Store(&progress{Stage: stage})
	return func(p fetched.Progress) { j.progress.Store(&progress{Stage: stage, Progress: p}) }
}

// readInBudget does a stage of the job that reads a site's sitemaps. See [monitor.Budget.Read].
func (j *job) readInBudget(ctx context.Context, stage string, read func(context.Context, func(fetched.Progress)) error) error {
	return j.budget.Read(ctx, func(ctx context.Context, toBudget func(fetched.Progress)) error {
		toPage := j.reporter(stage)
		return read(ctx, func(p fetched.Progress) {
			toPage(p)
			toBudget(p)
		})
	})
}

func (j *job) timeout() time.Duration {
	if j.Kind == redirectsJob {
		return redirectsTimeout
	}
	return checkTimeout
}

// wait fails if the job does, or if ctx ends first.
func (j *job) wait(ctx context.Context) error {
	select {
	case <-j.done:
		return j.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// The methods below serve the templates too.

func (j *job) IsDone() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (j *job) HasFailed() bool { return j.IsDone() && j.err != nil }

func (j *job) KeptUntil() time.Time { return j.endedAt.Add(jobLifetime) }

func (j *job) Progress() *progress { return j.progress.Load() }

// Form is the path of the page from which such a job is started.
func (j *job) Form() string {
	switch j.Kind {
	case repairJob:
		return j.parent.Path()
	case checkJob:
		return "/"
	default:
		return "/" + string(j.Kind)
	}
}

func (j *job) Path() string {
	switch j.Kind {
	case checkJob:
		return "/checks/" + j.ID
	case repairJob:
		return "/checks/" + j.ID + "/repair"
	default:
		return "/" + string(j.Kind) + "/" + j.ID
	}
}

// detailedError is an error with the details that explain it, such as the files that could not be read.
type detailedError struct {
	error
	details []words.Message
}

func (f detailedError) Unwrap() error { return f.error }

// dropFiles is for a task whose result needs none of the uploads.
func (j *job) dropFiles() {
	j.files.close()
	j.files = nil
}
