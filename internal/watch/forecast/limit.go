package forecast

import (
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// SoonDays is how near a forecast must be to earn a warning.
	SoonDays = 30
	// NearlyFull is the fullness at which the rule near-limit begins.
	NearlyFull = 0.9
	// MaxFiles is how many of a site's files are forecast. The fullest are chosen.
	MaxFiles = 200
)

// Prediction says when a file will reach the first of its two limits.
type Prediction struct {
	// Days counts from the file's last measure.
	Days int
	Date time.Time
	// BySize says that the limit is that of bytes, not of entries.
	BySize bool
}

// ForFile forecasts one file from its site's history.
func ForFile(history []model.DaySizes, source string) (Prediction, bool) {
	entries := EntriesOf(history, source)
	var bytes []Point
	for _, day := range history {
		if size, ok := day.Files[source]; ok {
			bytes = append(bytes, Point{day.Day, float64(size.Bytes)})
			if Fullness(size) > 1 && day.Day == history[len(history)-1].Day {
				return Prediction{}, false // it is past one limit already
			}
		}
	}
	days, byCount := DaysUntil(entry.MaxEntries, entries)
	sizeDays, bySize := DaysUntil(entry.MaxBytes, bytes)
	if !byCount && !bySize {
		return Prediction{}, false
	}
	prediction := Prediction{Days: days}
	if bySize && (!byCount || sizeDays < days) {
		prediction = Prediction{Days: sizeDays, BySize: true}
	}
	prediction.Date = time.Unix(0, 0).UTC().AddDate(0, 0, entries[len(entries)-1].Day+prediction.Days)
	return prediction, true
}

// EntriesOf is the entries of one file on each day that it was measured.
func EntriesOf(history []model.DaySizes, source string) (entries []Point) {
	for _, day := range history {
		if size, ok := day.Files[source]; ok {
			entries = append(entries, Point{day.Day, float64(size.Entries)})
		}
	}
	return entries
}

// Fullness is the share that a file uses of the nearer of its limits.
func Fullness(size model.Size) float64 {
	return max(float64(size.Entries)/entry.MaxEntries, float64(size.Bytes)/entry.MaxBytes)
}

// SizeOf is the measure of a file. It reports false for a file that was not read whole, or for an index of the usual few lines.
func SizeOf(file report.File) (size model.Size, ok bool) {
	const largeIndex = entry.MaxEntries / 100
	counts := file.Format != report.Robots && file.Format != report.UnknownFormat &&
		(file.Format != report.Index || file.Entries >= largeIndex)
	return model.Size{Entries: file.Entries, Bytes: file.Bytes}, counts && file.Complete
}

// Applies reports whether a limit is a danger to a file. A shard is meant to fill up, so it is in no danger
// unless it is one of the files that only look like shards and grow without being split.
func Applies(file report.File, outgrowing []string) bool {
	return !file.Shard || slices.Contains(outgrowing, file.Source)
}

// TooEarly reports whether a file has been measured too briefly for any forecast.
func TooEarly(history []model.DaySizes, source string) bool {
	days := EntriesOf(history, source)
	return len(days) < minPoints || days[len(days)-1].Day-days[0].Day < MinDays
}
