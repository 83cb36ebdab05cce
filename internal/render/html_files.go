package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// openFiles is how many files are shown before the rest are folded away.
	openFiles = 12
	// nearlyFull is the share of a limit from which a bar warns.
	nearlyFull = 0.9
)

type (
	// filesView is each file's headroom against the protocol's limits.
	filesView struct {
		Intro, FoldedLabel string
		Open, Folded       []fileView
	}
	fileView struct {
		Name, Kind     string
		Entries, Bytes gaugeView
	}
	gaugeView struct{ Amount, Percent, Width, Tone string }
)

func (v voice) filesView(s *site) filesView {
	view := filesView{Intro: v.Say("html.headroom-intro")}
	files := s.sitemaps
	if len(files) > openFiles {
		files = slices.Clone(files)
		slices.SortStableFunc(files, func(a, b *report.File) int {
			return cmp.Or(findings.TrueFirst(!a.Complete, !b.Complete), findings.TrueFirst(crowded(a), crowded(b)), cmp.Compare(fullness(b), fullness(a)))
		})
		view.Intro += " " + v.Say("html.fullest-first")
		view.FoldedLabel = v.Say("report.more-files", words.Count(len(files)-openFiles))
	}
	rows := make([]fileView, len(files))
	for i, file := range files {
		rows[i] = v.fileView(s, file)
	}
	open := min(len(rows), openFiles)
	view.Open, view.Folded = rows[:open], rows[open:]
	return view
}

func (v voice) fileView(s *site, file *report.File) fileView {
	var kind []string
	if file.Format != report.UnknownFormat || file.Bytes > 0 {
		kind = append(kind, v.format(file.Format))
	}
	if file.Shard {
		kind = append(kind, v.Say("html.shard"))
	}
	if !file.Complete {
		kind = append(kind, v.Say("html.unfinished"))
	}
	return fileView{
		Name: safetext.Line(s.nameOf(file)), Kind: strings.Join(kind, " · "),
		Entries: v.gauge(v.entries(file), entryShare(file), file.Shard),
		Bytes:   v.gauge(v.Size(file.Bytes), byteShare(file), file.Shard),
	}
}

func entryShare(file *report.File) float64 { return float64(file.Entries) / entry.MaxEntries }
func byteShare(file *report.File) float64  { return float64(file.Bytes) / entry.MaxBytes }
func fullness(file *report.File) float64   { return max(entryShare(file), byteShare(file)) }
func crowded(file *report.File) bool       { return shareTone(fullness(file), file.Shard) != "" }

// shareTone does not warn of a full shard: its generator starts the next one.
func shareTone(share float64, shard bool) report.Severity {
	switch {
	case share > 1:
		return report.Error
	case share >= nearlyFull && !shard:
		return report.Warning
	}
	return ""
}

func (v voice) gauge(amount string, share float64, shard bool) gaugeView {
	return gaugeView{
		Amount:  amount,
		Percent: v.Say("html.percent", words.Number("percent", int(100*share))),
		Width:   barWidth(share),
		Tone:    string(shareTone(share, shard)),
	}
}

// barWidth is an SVG length, which a content security policy allows where it
// forbids a style. Anything above nothing stays visible.
func barWidth(share float64) string {
	if share > 0 {
		share = min(max(share, 0.01), 1)
	}
	return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}
