package export

import (
	"math"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// performanceLayout recognises clicks, impressions, CTR and position. Google
// gives them in that order, leaves out those that were not ticked, and gives each
// twice in a comparison.
func performanceLayout(s *sample) *layout {
	numbers := s.columnsOf(isNumber)
	counts := s.columnsOf(isCount)
	if len(counts) == 0 {
		return nil
	}
	found := newLayout(performanceShape)
	found.compares = s.compares(numbers)
	usual := s.usualMeasures(numbers, found.compares)
	proven, isProven := s.provenMeasures(usual, counts, numbers)
	heading := s.heading.Cell(usual.clicks)
	switch {
	case isProven:
		found.clicks = proven.clicks
		found.impressions = proven.impressions
	case !slices.Contains(counts, usual.clicks) || s.hasWrittenDates():
		return nil
	case namesImpressions(heading):
		found.impressions = usual.clicks
	case s.looksLikeClicks(usual) && len(s.others) <= len(numbers)+1:
		found.clicks = usual.clicks
		found.impressions = usual.impressions
	case namesClicks(heading):
		found.clicks = usual.clicks
	default:
		return nil
	}
	return found
}

// hasWrittenDates reports whether a column holds dates as text. Day numbers do not count, because they could be clicks.
func (s *sample) hasWrittenDates() bool {
	return len(s.columnsOf(func(cell string) bool { return !isNumber(cell) && s.isDate(cell) })) > 0
}

// measures are the columns of one period.
type measures struct{ clicks, impressions, rate int }

func (s *sample) usualMeasures(numbers []int, compares bool) measures {
	step := 1
	if compares {
		step = 2
		// Some comparisons have a third column for the difference.
		if len(numbers)%3 == 0 && s.isDifference(numbers[0], numbers[1], numbers[2]) {
			step = 3
		}
	}
	// People add a column of their own before the URLs, such as a row number.
	after := slices.DeleteFunc(slices.Clone(numbers), func(column int) bool { return column < s.url })
	nth := func(n int) int { return firstOf(after[min(n*step, len(after)):]) }
	return measures{clicks: nth(0), impressions: nth(1), rate: nth(2)}
}

// provenMeasures finds three columns of which the third is the first divided by the second, in whatever order they stand.
func (s *sample) provenMeasures(usual measures, counts, numbers []int) (measures, bool) {
	if s.divides(usual) {
		return usual, true
	}
	for _, clicks := range counts {
		for _, impressions := range counts {
			for _, rate := range numbers {
				candidate := measures{clicks: clicks, impressions: impressions, rate: rate}
				if clicks != impressions && rate != clicks && rate != impressions && s.isRate(rate) && s.divides(candidate) {
					return candidate, true
				}
			}
		}
	}
	return measures{}, false
}

func (s *sample) divides(m measures) bool {
	// A spreadsheet may have rounded the rate to a whole percentage.
	const tolerance = 0.0051
	return s.nearlyAll(func(row table.Row) bool {
		clicks, hasClicks := parseCount(row.Cell(m.clicks))
		impressions, hasImpressions := parseCount(row.Cell(m.impressions))
		rate, hasRate := parseDecimal(row.Cell(m.rate))
		return hasClicks && hasImpressions && hasRate && math.Abs(float64(clicks)/float64(max(impressions, 1))-rate) < tolerance
	})
}

func (s *sample) isRate(column int) bool {
	return s.anyCell(column, func(cell string) bool { return isNumber(cell) && !isCount(cell) })
}

// looksLikeClicks is for a table whose rate is missing or proves nothing. Clicks
// do not exceed impressions, and Google sorts by them.
func (s *sample) looksLikeClicks(m measures) bool {
	if !s.holds(m.impressions, isCount) {
		return false
	}
	isWithin := s.nearlyAll(func(row table.Row) bool { return countIn(row, m.clicks) <= countIn(row, m.impressions) })
	if !isWithin || s.isRate(m.rate) && s.holds(m.rate, isPercentage) || namesClicks(s.heading.Cell(m.clicks)) {
		return isWithin
	}
	areStatuses := s.nearlyAll(func(row table.Row) bool { return countIn(row, m.clicks) > 0 && isHTTPStatus(row.Cell(m.clicks)) })
	return !areStatuses && slices.IsSortedFunc(s.rows, func(a, b table.Row) int { return countIn(b, m.clicks) - countIn(a, m.clicks) })
}

// compares recognises a comparison in any language: its first two headings name
// one measure, so they have a word in common. Without headings, the
// rates of both periods follow four counts.
func (s *sample) compares(numbers []int) bool {
	if len(numbers) < 2 {
		return false
	}
	if len(numbers) >= 8 && !s.isRate(numbers[2]) && !s.isRate(numbers[3]) && s.isRate(numbers[4]) {
		return true
	}
	first, second := s.heading.Cell(numbers[0]), s.heading.Cell(numbers[1])
	if namesClicks(first) && !namesClicks(second) || !strings.ContainsAny(first, "0123456789 ") {
		return false
	}
	secondWords := strings.Fields(second)
	return slices.ContainsFunc(strings.Fields(first), func(word string) bool { return len(word) > 3 && slices.Contains(secondWords, word) })
}

func (s *sample) isDifference(now, before, difference int) bool {
	return s.nearlyAll(func(row table.Row) bool {
		value, _ := parseDecimal(row.Cell(difference))
		return int(value) == countIn(row, now)-countIn(row, before)
	})
}

func countIn(row table.Row, column int) int {
	count, _ := parseCount(row.Cell(column))
	return count
}

func isPercentage(cell string) bool { return strings.Contains(cell, "%") }

// A lone column of counts could be either measure, so its heading has to say. Google's Russian has a Latin K.
func namesClicks(heading string) bool {
	return mentions(heading, "clic", "cliq", "klik", "klick", "клик", "kлик", "tıklama", "クリック", "点击", "點擊", "클릭")
}

func namesImpressions(heading string) bool {
	return mentions(heading, "impres", "показ", "vertoning", "wyświetl", "gösterim", "表示回数", "展示", "曝光", "노출")
}
