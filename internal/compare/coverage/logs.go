package coverage

import (
	"context"
	"errors"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/engines/crawlers"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
)

// scan is one pass over all the logs.
type scan struct {
	ctx     context.Context
	options Options
	reader  accesslog.Reader
	hosts   *hosts
	batch   batch
	locator locator
	ledger  *ledger

	logs     Logs
	progress Progress
	// skipped are the files of folders that are no logs.
	skipped []string
	period  accesslog.Period
	copies  logCopies
}

func (s *site) joinLogs(ctx context.Context, files []logFile, options Options, result *Result) error {
	sc := &scan{
		ctx: ctx, options: options, hosts: newHosts(s), locator: locator{site: s},
		ledger: newLedger(s, crawlers.NewVerifier(options.Ranges, options.Resolver)),
	}
	sc.reader.BeforeReuse = func(lines int) {
		sc.countBatch()
		sc.showProgress(lines)
	}
	// Visitors' addresses help only to verify the crawlers'.
	sc.reader.SkipVisitors = !sc.ledger.clients.areNoted()
	if err := sc.readAll(files); err != nil {
		return err
	}
	sc.ledger.settleWaiting()
	if err := ctx.Err(); err != nil {
		return err
	}
	sc.hosts.settleTrailingNames()
	twin := sc.hosts.settleTwins()
	sc.logs.OfOtherHosts = sc.hosts.others.total
	sc.logs.WithNoHost = sc.hosts.unnamed.lines
	sc.logs.LacksScheme = sc.locator.schemes.sawNone
	if len(sc.period.Days) > 0 {
		sc.logs.From, sc.logs.To = timeOf(sc.period.First), timeOf(sc.period.Last)
	}
	result.Logs = new(sc.logs)
	sc.remarkOn(result, twin)
	sc.ledger.close(result, options, [doubts]bool{noDoubt: true, twinName: twin != "", trailingName: !sc.hosts.trailingNamesAreHosts})
	sc.locator.schemes.settle(s)
	for i := range result.Engines {
		s.listSitemaps(&result.Engines[i])
	}
	return nil
}

func (sc *scan) readAll(files []logFile) error {
	sc.progress.Files = len(files)
	logsIn := map[string]int{}
	for _, file := range files {
		sc.progress.File++
		sc.showProgress(0)
		summary, err := sc.read(file.Input)
		switch {
		case sc.ctx.Err() != nil:
			return sc.ctx.Err()
		case file.folder != "" && errors.Is(err, accesslog.ErrNoLog):
			sc.skipped = append(sc.skipped, file.Name)
		case err != nil:
			return cannotRead(file.Name, err)
		default:
			logsIn[file.folder]++
			sc.addSummary(file.Name, summary)
		}
	}
	for _, file := range files {
		if logsIn[file.folder] == 0 {
			return noLogIn(file.folder)
		}
	}
	return nil
}

func (sc *scan) read(input Input) (accesslog.Summary, error) {
	content, done, err := input.open(sc.ctx)
	if err != nil {
		return accesslog.Summary{}, err
	}
	defer done()
	return sc.reader.Read(content, sc.take)
}

func (sc *scan) addSummary(name string, summary accesslog.Summary) {
	logs := &sc.logs
	sc.copies.note(name, summary)
	sc.period.Merge(summary.Period)
	sc.hosts.unnamed.lines += summary.Skipped
	logs.Files++
	logs.Lines += summary.Lines
	logs.Unread += summary.Unread
	for engine, count := range summary.Crawlers {
		logs.Crawlers[engine] += count
	}
	for _, format := range summary.Formats {
		if !slices.Contains(logs.Formats, format) {
			logs.Formats = append(logs.Formats, format)
		}
	}
	for _, sample := range summary.Samples {
		if len(logs.Samples) < accesslog.MaxSamples {
			logs.Samples = append(logs.Samples, UnreadLine{name, sample})
		}
	}
}

func (sc *scan) take(r *accesslog.Request) {
	h := sc.hosts.sort(r)
	if h == nil {
		return
	}
	sc.ledger.clients.note(r)
	if r.Robot.IsCrawler() {
		sc.addToBatch(r, h)
	}
}

func (sc *scan) showProgress(linesOfFile int) {
	if sc.options.OnProgress != nil {
		sc.progress.Lines = sc.logs.Lines + linesOfFile
		sc.options.OnProgress(sc.progress)
	}
}
