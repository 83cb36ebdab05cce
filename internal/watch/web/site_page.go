package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	runsPerPage = 12
	shownAlerts = 5
	shownFiles  = 8
)

type siteView struct {
	siteRow
	Chart            *chart
	Files, MoreFiles []fileRow
	Shards           int
	Findings         []findingRow
	Runs             []model.Run
	// Older is the run before which the next page of history begins, or 0.
	Older  int64
	Paged  bool
	Alerts []model.Alert
}

type fileRow struct {
	Name string
	Size model.Size
	// Prediction is nil where there is no forecast. TooEarly then says that it is too early for one.
	Prediction     *forecast.Prediction
	Soon, TooEarly bool
}

type findingRow struct {
	model.FindingKey
	Count         int
	New, Resolved bool
}

func (s *Server) sitePage(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	site, err := s.Store.Site(ctx, pathID(r))
	if err != nil {
		return err
	}
	before, err := queryNumber(r, "before", 0)
	if err != nil {
		return err
	}
	runs, err := s.Store.Runs(ctx, site.ID, 0, store.KeepRuns)
	if err != nil {
		return err
	}
	view := siteView{siteRow: rowOf(site, s.Now()), Paged: before > 0}
	view.Runs = slices.DeleteFunc(slices.Clone(runs), func(run model.Run) bool { return view.Paged && run.ID >= int64(before) })
	if len(view.Runs) > runsPerPage {
		view.Runs = view.Runs[:runsPerPage]
		view.Older = view.Runs[runsPerPage-1].ID
	}
	view.Alerts, err = s.Store.Alerts(ctx, site.ID, shownAlerts)
	if err != nil {
		return err
	}
	if site.LastRun.State == model.Done {
		if err := s.describeLastRun(ctx, &view); err != nil {
			return err
		}
	}
	var prediction *forecast.Prediction
	if len(view.Files) > 0 {
		prediction = view.Files[0].Prediction
	}
	view.Chart = newChart(runs, prediction, s.lang(r), s.Now().Location())
	return s.show(w, r, http.StatusOK, "site", view)
}

func (s *Server) describeLastRun(ctx context.Context, view *siteView) error {
	found, err := s.Store.Report(ctx, view.LastRun.ID, words.English)
	if err != nil {
		return err
	}
	history, err := s.Store.Sizes(ctx, view.ID)
	if err != nil {
		return err
	}
	view.Findings = findingRows(found, view.LastRun.Outcome)
	site, _ := weburl.Parse(view.URL)
	var files []fileRow
	for _, file := range found.Files {
		if file.Shard {
			view.Shards++
		}
		size, ok := forecast.SizeOf(file)
		if !ok {
			continue
		}
		row := fileRow{Name: strings.TrimPrefix(file.Source, string(site.Origin)), Size: size}
		if prediction, ok := forecast.ForFile(history, file.Source); ok {
			row.Prediction = &prediction
			row.Soon = isSoon(prediction.Date, s.Now())
		}
		row.TooEarly = forecast.TooEarly(history, file.Source)
		files = append(files, row)
	}
	slices.SortStableFunc(files, func(a, b fileRow) int { return cmp.Compare(forecast.Fullness(b.Size), forecast.Fullness(a.Size)) })
	cut := min(len(files), shownFiles)
	view.Files = files[:cut]
	view.MoreFiles = files[cut:min(len(files), forecast.MaxFiles)]
	return nil
}

// findingRows has one row for each rule, the gravest first, and then what the run resolved.
func findingRows(found *report.Report, outcome model.Outcome) (rows []findingRow) {
	for _, file := range found.Files {
		for _, finding := range file.Findings {
			key := model.FindingKey{Rule: finding.Rule, Cause: finding.Cause, Severity: finding.Severity}
			i := slices.IndexFunc(rows, func(row findingRow) bool { return row.Rule == key.Rule && row.Severity == key.Severity })
			if i < 0 {
				i = len(rows)
				rows = append(rows, findingRow{FindingKey: key})
			}
			rows[i].Count += finding.Count
			rows[i].New = rows[i].New || slices.Contains(outcome.New, key)
		}
	}
	gravestFirst := []report.Severity{report.Error, report.Warning, report.Note}
	slices.SortStableFunc(rows, func(a, b findingRow) int {
		return slices.Index(gravestFirst, a.Severity) - slices.Index(gravestFirst, b.Severity)
	})
	for _, key := range outcome.Resolved {
		if row := (findingRow{FindingKey: model.FindingKey{Rule: key.Rule, Severity: key.Severity}, Resolved: true}); !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	return rows
}
