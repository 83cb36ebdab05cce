package publish

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// ownMark is the comment in an index or a lone sitemap that this package wrote.
const ownMark = "<!-- " + entry.Signature + " -->\n"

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

// slot is which shard a file is.
type slot struct {
	section sectionID
	// number counts from 1 within the section.
	number int
}

// shardName gives "sitemap-2.xml" or, in a divided set, "sitemap-blog.xml" and then "sitemap-blog-2.xml".
func (p *publisher) shardName(at slot) string {
	number := strconv.Itoa(at.number)
	switch {
	case p.set.sections == nil:
		return p.nameOf(number)
	case at.number == 1:
		return p.nameOf(p.set.sections.names[at.section])
	default:
		return p.nameOf(p.set.sections.names[at.section] + "-" + number)
	}
}

func (p *publisher) nameOf(label string) string {
	name := p.Name + "-" + label + "." + string(p.set.format)
	if p.Gzip {
		name += ".gz"
	}
	return name
}

// labelOf undoes nameOf under any format. It is empty for other names.
func (p *publisher) labelOf(name string) string {
	rest, found := strings.CutPrefix(strings.TrimSuffix(name, ".gz"), p.Name+"-")
	label, extension, _ := strings.Cut(rest, ".")
	if !found || strings.Trim(label, sectionLetters) != "" || !slices.Contains(Formats[:], Format(extension)) {
		return ""
	}
	return label
}

// isShardName reports whether this run or any other could give the name to a shard.
func (p *publisher) isShardName(name string) bool { return p.labelOf(name) != "" }

// slotOf undoes shardName under any format. "blog-2" is the section of that name if there is one,
// and otherwise the second file of "blog".
func (p *publisher) slotOf(name string) (slot, bool) {
	label := p.labelOf(name)
	if p.set.sections == nil {
		return slot{number: numberOf(label)}, numberOf(label) != 0
	}
	if section, found := p.set.sections.byName[label]; found {
		return slot{section, 1}, true
	}
	dash := strings.LastIndexByte(label, '-')
	section, found := p.set.sections.byName[label[:max(dash, 0)]]
	number := numberOf(label[dash+1:])
	return slot{section, number}, found && number > 1
}

// numberOf is 0 for anything but a number from 1 on, in its plain spelling.
func numberOf(label string) int {
	number, err := strconv.Atoi(label)
	if err != nil || number < 1 || strconv.Itoa(number) != label {
		return 0
	}
	return number
}

// markOf is what this run puts in a shard.
func (p *publisher) markOf(name string) string {
	if p.set.sections == nil {
		return shardMark(name)
	}
	return p.sectionMark(name)
}

// shardMark is the comment in a shard. It holds the shard's name, so that a copy
// that someone made under another name is never deleted.
func shardMark(name string) string {
	return "<!-- " + entry.Signature + " as " + inComment(name) + " -->\n"
}

// sectionMark names the index too, since "sitemap-blog-2.xml" could also be a shard of "sitemap-blog.xml".
func (p *publisher) sectionMark(name string) string {
	return "<!-- " + entry.Signature + " as " + inComment(name) + ", for " + inComment(p.indexName()) + " -->\n"
}

func inComment(name string) string { return strings.ReplaceAll(url.PathEscape(name), "--", "%2D%2D") }

func (p *publisher) path(name string) string { return filepath.Join(p.Dir, name) }

func (p *publisher) address(name string) string { return p.URL + url.PathEscape(name) }
