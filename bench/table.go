package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// table gives medians, the highest peak of memory, and ratios to the first row.
func table(results []result) string {
	first, suffix := results[0], ""
	if first.work != 0 {
		suffix = " for equal work"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "| Median of %d | CPU | CPU range | Wall | Peak memory | CPU ratio%s | Wall ratio%[2]s |\n", len(first.cpu), suffix)
	b.WriteString("|---|--:|--:|--:|--:|--:|--:|\n")
	for _, r := range results {
		scale := cmp.Or(first.work, 1) / cmp.Or(r.work, 1)
		fmt.Fprintf(&b, "| %s | %s | %s to %s | %s | %.0f MB | %.2f× | %.2f× |\n", strings.ReplaceAll(r.name, "|", `\|`),
			spell(median(r.cpu)), spell(slices.Min(r.cpu)), spell(slices.Max(r.cpu)), spell(median(r.wall)), float64(r.peakKiB)/1024,
			scale*float64(median(r.cpu))/float64(median(first.cpu)), scale*float64(median(r.wall))/float64(median(first.wall)))
	}
	return b.String()
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func spell(d time.Duration) string {
	switch ms := float64(d) / float64(time.Millisecond); {
	case ms >= 1000:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case ms >= 100:
		return fmt.Sprintf("%.0f ms", ms)
	default:
		return fmt.Sprintf("%.1f ms", ms)
	}
}

// machine names what the figures were taken on.
func machine() string {
	processor := runtime.GOARCH
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); model != nil {
			processor = string(model[1])
		}
	}
	return fmt.Sprintf("%s, %d cores, %s, %s", processor, runtime.NumCPU(), runtime.GOOS, runtime.Version())
}
