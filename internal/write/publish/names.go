package publish

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ownMark stands in an index or lone sitemap that this package wrote.
const ownMark = "<!-- Written by sitemapctl -->\n"

// ValidName reports whether name can begin the names of files on every system.
func ValidName(name string) bool {
	const longest = 200
	return name != "" && len(name) <= longest && name[0] != '.' && utf8.ValidString(name) && filepath.IsLocal(name) &&
		!strings.ContainsAny(name, `/\:*?"<>|`) && !strings.ContainsFunc(name, unicode.IsControl)
}

// Stem is a file's name without the extensions that a sitemap has.
func Stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	for _, format := range Formats {
		if stem, found := strings.CutSuffix(name, "."+string(format)); found {
			return stem
		}
	}
	return name
}

func (p *publisher) indexName() string { return p.Name + ".xml" }

// loneName is that of a sitemap that needs no index.
func (p *publisher) loneName() string { return p.Name + "." + string(p.set.format) }

func (p *publisher) shardName(number int) string {
	name := p.Name + "-" + strconv.Itoa(number) + "." + string(p.set.format)
	if p.Gzip {
		name += ".gz"
	}
	return name
}

// shardNumber reads a name that shardName gives under any format, and is 0 for other names.
func (p *publisher) shardNumber(name string) int {
	rest, found := strings.CutPrefix(strings.TrimSuffix(name, ".gz"), p.Name+"-")
	digits, extension, _ := strings.Cut(rest, ".")
	number, err := strconv.Atoi(digits)
	if !found || err != nil || number < 1 || strconv.Itoa(number) != digits || !slices.Contains(Formats[:], Format(extension)) {
		return 0
	}
	return number
}

// shardMark stands in a shard. It holds the shard's name, so that a copy under
// another name is nobody's but its maker's.
func shardMark(name string) string {
	return "<!-- Written by sitemapctl as " + strings.ReplaceAll(url.PathEscape(name), "--", "%2D%2D") + " -->\n"
}

func (p *publisher) path(name string) string { return filepath.Join(p.Dir, name) }

func (p *publisher) address(name string) string { return p.URL + url.PathEscape(name) }
