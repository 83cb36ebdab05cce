package redirects

import (
	"path"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/compare/suggest"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// shape is the parts of a URL that a rewrite rule usually matches. An invalid URL has the zero value.
type shape struct {
	origin weburl.Origin
	// folder is the first one after any language, and is * if it is a number such as a year.
	language, folder string
	extension        string
	// parameter is the name of the first one in the query.
	parameter string
}

func shapeOf(loc string) shape {
	address, problem := weburl.Parse(loc)
	if problem != weburl.None {
		return shape{}
	}
	rest, language := suggest.CutLanguage(address.Path())
	s := shape{origin: address.Origin, language: language, extension: extensionOf(rest), parameter: firstParameter(address)}
	if folder, _, isFolder := strings.Cut(strings.Trim(rest, "/"), "/"); isFolder {
		s.folder = folder
		if isNumber(folder) {
			s.folder = "*"
		}
	}
	return s
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func extensionOf(name string) string {
	const longest = len(".shtml")
	extension := path.Ext(name)
	if len(extension) > longest || strings.Trim(extension, ".0123456789") == "" {
		return ""
	}
	return extension
}

func firstParameter(address weburl.URL) string {
	query := address.Query()
	if end := strings.IndexAny(query, "=&"); end >= 0 {
		return query[:end+1]
	}
	return ""
}

// patternOf is what valid URLs have in common, as in https://example.com/shop/*.html. It is empty if they have several origins.
func patternOf(locs []string) string {
	if !slices.ContainsFunc(locs, func(loc string) bool { return loc != locs[0] }) {
		return locs[0]
	}
	first, _ := weburl.Parse(locs[0])
	dir, extension, parameter := first.Dir(), extensionOf(first.Path()), firstParameter(first)
	samePath := true
	for _, loc := range locs {
		address, _ := weburl.Parse(loc)
		if address.Origin != first.Origin {
			return ""
		}
		dir = weburl.CommonDir(dir, address.Path())
		samePath = samePath && address.Path() == first.Path()
		if extensionOf(address.Path()) != extension {
			extension = ""
		}
		if firstParameter(address) != parameter {
			parameter = ""
		}
	}
	dir += commonDigits(locs, len(first.Origin)+len(dir))
	switch {
	case samePath:
		return string(first.Origin) + first.Path() + "?" + parameter + "*"
	case parameter != "":
		return string(first.Origin) + dir + "*" + extension + "?" + parameter + "*"
	}
	return string(first.Origin) + dir + "*" + extension
}

// commonDigits is the start of the numbered folders that all the URLs have at an offset, such as the "20" of years.
func commonDigits(locs []string, offset int) (digits string) {
	for i, loc := range locs {
		folder, _, isFolder := strings.Cut(loc[min(offset, len(loc)):], "/")
		if !isFolder || !isNumber(folder) {
			return ""
		}
		if i == 0 {
			digits = folder
		}
		for !strings.HasPrefix(folder, digits) {
			digits = digits[:len(digits)-1]
		}
	}
	return digits
}
