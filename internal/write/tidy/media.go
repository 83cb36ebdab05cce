package tidy

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// mendMedia mends the address of an image or a video, and reports whether it was invalid. An
// address that it cannot read is left as it is, and the rules then refuse it.
func (t *Tidier) mendMedia(address *string, page *weburl.URL) (repaired bool) {
	var u weburl.URL
	before := len(t.Mended)
	if *address == "" || t.parse(*address, "", &u) != nil {
		t.Mended = t.Mended[:before]
		return false
	}
	repaired = len(t.Mended) > before
	wasSuspect := checks.SuspectMedia(&u) != "" && !t.ignores(catalogue.ImageURLSuspect, page)
	if wasSuspect {
		u = repairedMedia(u)
	}
	t.escape(&u)
	*address = u.Raw
	repaired = repaired || !wasSuspect && slices.Contains(t.Mended[before:], catalogue.URLUnescaped)
	t.Mended = t.Mended[:before] // These repairs are not counted, because their rules are about pages.
	switch {
	case wasSuspect && checks.SuspectMedia(&u) != "",
		u.Origin != page.Origin && weburl.IsDevHost(u.Origin.Host()) && !weburl.IsDevHost(page.Origin.Host()):
		t.SuspectMedia++
	case wasSuspect:
		t.mended(catalogue.ImageURLSuspect)
	}
	return repaired
}

// repairedMedia undoes the damage that has only one meaning. An escaped backslash may be part of a
// file's name, and an escape in the query part of a signature, so those stay.
func repairedMedia(u weburl.URL) weburl.URL {
	if path := u.Path(); strings.Contains(path, `\`) {
		u = withRest(&u, strings.ReplaceAll(strings.ReplaceAll(path, `\/`, "/"), `\`, "/")+u.Rest[len(path):])
	}
	for isDoubled := true; isDoubled; {
		u, isDoubled = u.WithoutDoubledOrigin()
	}
	return withRest(&u, undoDoubleEscapes(&u))
}
