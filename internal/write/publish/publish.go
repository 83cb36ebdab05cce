// Package publish writes a set of pages into a folder as sitemap files.
//
// The folder is the only state. A page stays in the shard that it has there, a
// file that would not change is not touched, and after any single step of the
// replacement the folder holds a whole sitemap that lists every surviving page.
package publish

import (
	"context"
	"errors"
	"os"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Options say where and how to publish.
type Options struct {
	Dir string
	// URL is the address of Dir, with its final slash.
	URL string
	// Name begins the name of every file. It must be a [ValidName].
	Name string
	Gzip bool
	// MaxURLs is the most pages in a file; 0 is the protocol's limit.
	MaxURLs int
	// KeepExisting fails with an [ExistsError] rather than replace a file.
	KeepExisting bool
	// DryRun gives the result without changing anything.
	DryRun bool
	// OnWait is called if another run has the folder, before waiting for it.
	OnWait func()
}

// Result is what the folder holds afterwards.
type Result struct {
	// Address is the one to give to search engines: that of Files[0].
	Address string
	// Files are the sitemap, or the index and then its shards.
	Files []File
	// Removed are the shards that are no longer needed.
	Removed []string
	// Abandoned are files that were part of the sitemap, and are now neither
	// kept up to date nor safe to delete.
	Abandoned []string
	Previous  Previous
}

// File is one published file.
type File struct {
	Name    string
	IsIndex bool
	// Pages counts those of a file that is no index.
	Pages int
	// Changed says that it is new or was replaced.
	Changed bool
}

// ExistsError names a file that [Options.KeepExisting] protected.
type ExistsError struct{ Path string }

func (e *ExistsError) Error() string { return e.Path + " exists" }

// publisher is one run on one folder.
type publisher struct {
	Options
	set      *Set
	previous Previous
	// counted has the names of the files whose pages are in previous.
	counted map[string]bool
	// beforeStep lets a test stop the run at any point of the replacement.
	beforeStep func() error
}

// Publish makes the folder hold the set, which must not be empty. A set can be published once.
func (s *Set) Publish(ctx context.Context, options Options) (*Result, error) {
	return (&publisher{Options: options, set: s}).run(ctx)
}

func (p *publisher) run(ctx context.Context) (*Result, error) {
	p.counted = map[string]bool{}
	if p.MaxURLs == 0 {
		p.MaxURLs = entry.MaxEntries
	}
	result, err := p.replace(ctx)
	_, exists := errors.AsType[*ExistsError](err)
	_, worded := errors.AsType[*words.Error](err)
	if err != nil && !exists && !worded && ctx.Err() == nil {
		err = words.Wrap(err, "publish.cannot-write", words.Text("path", p.Dir))
	}
	return result, err
}

func (p *publisher) replace(ctx context.Context) (*Result, error) {
	if _, err := p.set.Merge(); err != nil {
		return nil, err
	}
	if !p.DryRun {
		if err := os.MkdirAll(p.Dir, 0o777); err != nil {
			return nil, err
		}
		unlock, err := lock(ctx, p.Dir, p.OnWait)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	old, err := p.readIndex(ctx)
	if err != nil {
		return nil, err
	}
	if err := p.clearLeftovers(old); err != nil {
		return nil, err
	}
	plan, err := p.plan(ctx, old)
	if err != nil {
		return nil, err
	}
	if err := p.stage(ctx, plan.steps()); err != nil {
		return nil, errors.Join(err, p.clearStaging())
	}
	if !p.DryRun {
		if err := p.commit(plan); err != nil {
			return nil, err
		}
	}
	result := &Result{Address: p.address(plan.files[0].Name), Removed: plan.stale, Abandoned: plan.abandoned, Previous: p.previous}
	for _, file := range plan.files {
		result.Files = append(result.Files, file.File)
	}
	return result, nil
}
