package coverage

import "github.com/sitemapctl/sitemapctl/internal/read/accesslog"

// logCopies finds the files that seem to hold the same requests, as when a server writes two logs in different
// formats. It compares only the totals of the files, because to compare their lines would slow every run.
type logCopies struct {
	firstWith map[logTotals]string
	// count is the number of files that repeat an earlier one. The first of them is name, which repeats original.
	count          int
	name, original string
}

type logTotals struct {
	first, last int64
	crawlers    [accesslog.Engines]int
}

func (c *logCopies) note(name string, summary accesslog.Summary) {
	totals := logTotals{summary.Period.First, summary.Period.Last, summary.Crawlers}
	if totals.crawlers == [accesslog.Engines]int{} {
		return
	}
	original, isCopy := c.firstWith[totals]
	if !isCopy {
		if c.firstWith == nil {
			c.firstWith = map[logTotals]string{}
		}
		c.firstWith[totals] = name
		return
	}
	c.count++
	if c.count == 1 {
		c.name, c.original = name, original
	}
}
