package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/report"
)

// sitesAtOnce is how many sites are checked at the same time. A check mostly waits
// for the network, and the limit is there to bound memory.
const sitesAtOnce = 4

// auditAll returns a report for each target, in order. A target that cannot be checked at
// all gives an error instead, and the other targets are still checked.
func (a *app) auditAll(ctx context.Context, targets []string, options audit.Options) ([]*report.Report, []error) {
	show, stop := a.showProgress()
	defer stop()
	reports, failures := make([]*report.Report, len(targets)), make([]error, len(targets))
	total := progressSum{parts: make([]fetched.Progress, len(targets)), show: show}
	options.Stdin = a.stdin

	var group errgroup.Group
	group.SetLimit(sitesAtOnce)
	for _, queue := range queuesOf(targets) {
		group.Go(func() error {
			options := options
			for _, i := range queue {
				options.OnProgress = func(p fetched.Progress) { total.update(i, p) }
				var result *audit.Result
				result, failures[i] = audit.Run(ctx, targets[i], options)
				if failures[i] == nil {
					reports[i] = result.LastReport(a.lang)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are in failures
	return slices.DeleteFunc(reports, func(r *report.Report) bool { return r == nil }),
		slices.DeleteFunc(failures, func(err error) bool { return err == nil || errors.Is(err, context.Canceled) })
}

// queuesOf groups the indexes of the distinct targets by host, so that
// --concurrency and --rate hold for a host however often it is named.
func queuesOf(targets []string) [][]int {
	var queues [][]int
	byHost := map[string]int{}
	seen := map[string]bool{}
	for i, target := range targets {
		if seen[target] {
			continue
		}
		seen[target] = true
		host := roughHost(target)
		if _, ok := byHost[host]; !ok {
			byHost[host] = len(queues)
			queues = append(queues, nil)
		}
		queues[byHost[host]] = append(queues[byHost[host]], i)
	}
	return queues
}

// roughHost is a target's host, or empty for a local target. It only decides
// which targets wait for each other, so it need not be exact.
func roughHost(target string) string {
	if _, err := os.Stat(target); err == nil {
		return ""
	}
	if _, rest, ok := strings.Cut(target, "://"); ok {
		target = rest
	}
	host, _, _ := strings.Cut(strings.ToLower(target), "/")
	return strings.TrimPrefix(host, "www.")
}

// progressSum shows the progress of several runs as one.
type progressSum struct {
	mu    sync.Mutex
	parts []fetched.Progress
	sum   fetched.Progress
	show  func(fetched.Progress)
}

func (s *progressSum) update(i int, p fetched.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.parts[i]
	s.parts[i] = p
	s.sum.Files += p.Files - old.Files
	s.sum.TotalFiles += p.TotalFiles - old.TotalFiles
	s.sum.URLs += p.URLs - old.URLs
	s.sum.Pages += p.Pages - old.Pages
	s.sum.TotalPages += p.TotalPages - old.TotalPages
	s.show(s.sum)
}
