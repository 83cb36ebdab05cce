package checks

import (
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func judgeRedirect(p *fetched.Page) PageFault {
	fault := PageFault{rule: catalogue.PageRedirects, note: redirectNote(p)}
	switch {
	case p.Location == nil:
		fault.cause = "nowhere"
	case p.Location.IsSignIn() && !p.URL.IsSignIn():
		fault.cause = "locked"
	case choosesLanguage(p):
		fault.cause = "language"
	default:
		fault.cause, fault.Instead = pattern(p.URL, *p.Location), findings.Long(p.Location.Raw)
	}
	return fault
}

func redirectNote(p *fetched.Page) words.Message {
	if p.Location == nil {
		return p.Explanation()
	}
	to := words.Text("url", findings.Short(p.Location.Raw))
	if p.Status < http.StatusMultipleChoices {
		return words.New("pages.note.refresh", to)
	}
	return words.New("pages.note.redirect", words.Number("status", p.Status), to)
}

// choosesLanguage reports whether a redirect depends on the visitor's language. It does if it is temporary and leads from
// one language's folder or host to another's. With "Vary: Accept-Language", weaker signs are enough.
func choosesLanguage(p *fetched.Page) bool {
	from, to := languageOf(p.URL), languageOf(*p.Location)
	isTemporary := p.Status == http.StatusFound || p.Status == http.StatusSeeOther || p.Status == http.StatusTemporaryRedirect
	if !p.VariesByLanguage {
		return isTemporary && from != "" && to != "" && from != to
	}
	// Some frameworks put that Vary on every reply, such as one that only adds a slash.
	cause := pattern(p.URL, *p.Location)
	return from != to || isTemporary && (cause == "other" || cause == "other-site" || cause == "query")
}

// languageOf is the language that the address names in its first folder or its subdomain, or "".
func languageOf(address weburl.URL) string {
	folder, _, _ := strings.Cut(strings.ToLower(address.Path()[1:]), "/")
	subdomain, domain, _ := strings.Cut(address.Origin.Host(), ".")
	switch {
	case weburl.IsLanguageName(folder):
		return folder
	case weburl.IsLanguageName(subdomain) && strings.Contains(domain, "."):
		return subdomain
	}
	return ""
}

// Loop is how a page's redirects fail to end.
type Loop struct {
	// BackTo is the address that they come to twice. It is empty if they are only too many.
	BackTo     string
	SetsCookie bool
}

// Fault is that of a listed page whose redirects never end.
func (l Loop) Fault() PageFault {
	fault := PageFault{rule: catalogue.PageRedirectLoop, cause: "loop", note: words.New("pages.note.loop", words.Text("url", findings.Short(l.BackTo)))}
	switch {
	case l.BackTo == "":
		fault.cause, fault.note = "too-many", words.Message{}
	case l.SetsCookie:
		fault.cause = "cookie"
	}
	return fault
}

// pattern names the difference between a listed address and the one that the site prefers.
// All the pages with one pattern are usually corrected by one setting.
func pattern(listed, preferred weburl.URL) catalogue.Cause {
	from, to := listed.CleanPath(), preferred.CleanPath()
	sameQuery := weburl.Normalize(listed.Query()) == weburl.Normalize(preferred.Query())
	switch {
	case !weburl.SameSite(listed.Origin, preferred.Origin):
		return "other-site"
	case to == "/" && from != "/" && preferred.Query() == "":
		return "home"
	case listed.Origin.HostPort() != preferred.Origin.HostPort():
		return "www"
	case listed.Origin != preferred.Origin:
		return catalogue.Cause(preferred.Origin.Scheme())
	case from == to && !sameQuery:
		return "query"
	case !sameQuery, from == to:
		return "other"
	case to == from+"/":
		return "add-slash"
	case to+"/" == from:
		return "drop-slash"
	case strings.EqualFold(from, to):
		return "case"
	default:
		return "other"
	}
}
