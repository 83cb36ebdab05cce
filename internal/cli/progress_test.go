package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

func TestProgressLine(t *testing.T) {
	var meter progressMeter
	start := time.Now()
	for _, step := range []struct {
		second   int
		progress fetched.Progress
		want     string
	}{
		{0, fetched.Progress{}, " Reading"},
		{1, fetched.Progress{Files: 2, TotalFiles: 20, URLs: 100_000}, " 2 of 20 files, 100,000 URLs"},
		{60, fetched.Progress{TotalPages: 1000}, "░░░░░░░░░░░░░░░░░░░░ 0 of 1,000 pages"},
		// The minute spent on files says nothing of the pace of pages.
		{110, fetched.Progress{Pages: 250, TotalPages: 1000}, "█████░░░░░░░░░░░░░░░ 250 of 1,000 pages, 2m30s left"},
		{300, fetched.Progress{Pages: 1001, TotalPages: 1000}, "████████████████████ 1,000 of 1,000 pages, 0s left"},
	} {
		now := start.Add(time.Duration(step.second) * time.Second)
		meter.update(step.progress, now)
		if got := meter.line(now); !strings.HasSuffix(got, step.want) {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}
