package suggest

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// languages are the codes that seldom mean anything else as a site's first folder.
// That is why hr, id and my are missing.
var languages = strings.Fields("ar bg ca cs da de el en es et eu fa fi fr gl he hu it ja ko lt lv nb nl no pl pt ro ru sk sl sr sv th tr uk vi zh")

// CutLanguage takes a first folder such as /es/ or /pt-br/ off a path. The language has no region.
func CutLanguage(path string) (rest, language string) {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	// A longer folder, such as /it-jobs/, is more often two words.
	if len(folder) > len("pt-br") || !weburl.IsLanguageName(strings.ToLower(folder)) {
		return path, ""
	}
	language = strings.ToLower(folder[:2])
	if !slices.Contains(languages, language) {
		return path, ""
	}
	return "/" + strings.TrimPrefix(strings.TrimPrefix(path, "/")[len(folder):], "/"), language
}
