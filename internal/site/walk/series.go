package walk

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// seriesOf gives each child its Series, or nil.
func seriesOf(children []fetched.Child) []*fetched.Series {
	keys, stems := make([]string, len(children)), make([]string, len(children))
	numbered := map[string]bool{} // the stems with a member that has digits and no year
	for i, child := range children {
		keys[i] = fileKey(child.URL)
		stems[i] = withoutDigits(keys[i], false)
		if rest := keys[i][len(child.URL.Origin):]; withoutDigits(rest, true) == withoutDigits(rest, false) && withoutDigits(rest, false) != rest {
			numbered[stems[i]] = true
		}
	}
	byStem, counted := map[string]*fetched.Series{}, map[string]bool{}
	series := make([]*fetched.Series, len(children))
	for i, stem := range stems {
		if !numbered[stem] {
			stem = withoutDigits(keys[i], true)
		}
		if byStem[stem] == nil {
			byStem[stem] = new(fetched.Series)
		}
		series[i] = byStem[stem]
		if !counted[keys[i]] {
			counted[keys[i]] = true
			series[i].Size++
		}
	}
	for i := range series {
		if series[i].Size < 2 {
			series[i] = nil
		}
	}
	return series
}

func withoutDigits(address string, keepYears bool) string {
	const digits = "0123456789"
	var kept strings.Builder
	for {
		start := strings.IndexAny(address, digits)
		if start < 0 {
			return kept.String() + address
		}
		rest := strings.TrimLeft(address[start:], digits)
		if number := address[start : len(address)-len(rest)]; keepYears && len(number) == 4 && number >= "1990" && number < "2100" {
			start += len(number)
		}
		kept.WriteString(address[:start])
		address = rest
	}
}
