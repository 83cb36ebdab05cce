package generate

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/slug"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
)

// nameOfSource is a file's name without its extensions, a folder's, or the host of a site.
func nameOfSource(target string) string {
	if target == "-" {
		return "stdin"
	}
	name := target
	if address, problem := weburl.Parse(target); problem == weburl.None {
		name = weburl.Unescape(path.Base(address.Path()))
		if strings.Trim(name, "/.") == "" {
			return address.Origin.Host()
		}
	} else if absolute, err := filepath.Abs(target); err == nil {
		name = filepath.Base(absolute)
	}
	name = strings.TrimSuffix(name, ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}

// nameSections gives each id a name of its own, whatever the order of the rows. Where two labels make
// one name, or a label makes none, letters that are computed from the id are added.
func nameSections(all []section) map[string]string {
	const addedLetters = 6
	slices.SortFunc(all, func(a, b section) int { return strings.Compare(a.id, b.id) })
	nameOf, isTaken := map[string]string{}, map[string]bool{}
	plainName := func(s section) string {
		name := slug.ASCII(s.label)
		return strings.TrimSuffix(name[:min(len(name), publish.LongestSection-addedLetters-1)], "-")
	}
	for _, s := range all {
		if name := plainName(s); name != "" && !isTaken[name] {
			nameOf[s.id], isTaken[name] = name, true
		}
	}
	for _, s := range all {
		for salted := s.id; nameOf[s.id] == ""; salted += "." {
			name := []byte(cmp.Or(plainName(s), "section") + "-")
			hash := xxhash.Sum64String(salted)
			for range addedLetters {
				name = append(name, 'a'+byte(hash%26))
				hash /= 26
			}
			if !isTaken[string(name)] {
				nameOf[s.id], isTaken[string(name)] = string(name), true
			}
		}
	}
	return nameOf
}
