package walk

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// seriesOf gives each child its Series, or nil.
func seriesOf(children []fetched.Child) []*fetched.Series {
	keys := make([]string, len(children))
	for i, child := range children {
		keys[i] = fileKey(child.URL)
	}
	stemOf := stemsOf(children, keys)
	byStem := map[string]*fetched.Series{}
	seriesAt := make(map[string]*fetched.Series, len(stemOf))
	for key, stem := range stemOf {
		stem = cmp.Or(stemOf[firstFileOf(key)], stem)
		if byStem[stem] == nil {
			byStem[stem] = new(fetched.Series)
		}
		byStem[stem].Size++
		seriesAt[key] = byStem[stem]
	}
	series := make([]*fetched.Series, len(children))
	for i, key := range keys {
		if seriesAt[key].Size > 1 {
			series[i] = seriesAt[key]
		}
	}
	return series
}

// stemsOf gives each child's key its stem, which is the key without its digits. A year stays in
// the stem, unless some other child with that stem has a number and no year.
func stemsOf(children []fetched.Child, keys []string) map[string]string {
	stemOf := make(map[string]string, len(keys))
	isNumbered := map[string]bool{}
	for i, key := range keys {
		stem := withoutDigits(key, false)
		stemOf[key] = stem
		if rest := key[len(children[i].URL.Origin):]; !isNumbered[stem] && hasNumberAndNoYear(rest) {
			isNumbered[stem] = true
		}
	}
	for key, stem := range stemOf {
		if !isNumbered[stem] {
			stemOf[key] = withoutDigits(key, true)
		}
	}
	return stemOf
}

func hasNumberAndNoYear(path string) bool {
	stem := withoutDigits(path, false)
	return stem != path && stem == withoutDigits(path, true)
}

// firstFileOf turns "sitemap-blog-2.xml" into "sitemap-blog.xml", with which a
// section begins. It is empty for an address that does not end in such a number.
func firstFileOf(address string) string {
	dash := strings.LastIndexByte(address, '-')
	digits, extension, _ := strings.Cut(address[dash+1:], ".")
	if _, err := strconv.Atoi(digits); err != nil || dash < 0 || isYear(digits) {
		return ""
	}
	return address[:dash] + "." + extension
}

func isYear(number string) bool { return len(number) == 4 && number >= "1990" && number < "2100" }

func withoutDigits(address string, keepYears bool) string {
	const digits = "0123456789"
	var kept strings.Builder
	for {
		start := strings.IndexAny(address, digits)
		if start < 0 {
			return kept.String() + address
		}
		rest := strings.TrimLeft(address[start:], digits)
		if number := address[start : len(address)-len(rest)]; keepYears && isYear(number) {
			start += len(number)
		}
		kept.WriteString(address[:start])
		address = rest
	}
}
