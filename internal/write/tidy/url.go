package tidy

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func fault(rule *catalogue.Rule, value, key string) *Fault {
	return &Fault{rule, value, words.New(key, Value(value))}
}

// Loc starts the tidying of an entry. It sets page to the address as it is to be published, or says why there is none.
func (t *Tidier) Loc(written string, page *weburl.URL) *Fault {
	t.Mended, t.LeftOut = t.Mended[:0], t.LeftOut[:0]
	if written == "" {
		return fault(catalogue.TagMissing, "", "tidy.no-url")
	}
	if failure := t.parse(written, t.Dir, page); failure != nil {
		return failure
	}
	if failure := debrisFault(written, page); failure != nil {
		return failure
	}
	t.cleanPage(page)
	if checks.TooLong(page.Raw) != 0 {
		return &Fault{catalogue.URLTooLong, written, words.New("tidy.too-long", Value(written), words.Count(len(page.Raw)))}
	}
	return nil
}

func debrisFault(written string, page *weburl.URL) *Fault {
	switch page.Debris() {
	case weburl.SecondURL:
		return fault(catalogue.URLTemplateLeak, written, "tidy.several-urls")
	case weburl.Markup:
		return fault(catalogue.URLUnescaped, written, "tidy.markup-in-url")
	case weburl.LineBreak:
		return fault(catalogue.URLUnescaped, written, "tidy.break-in-url")
	case weburl.Placeholder:
		return fault(catalogue.URLTemplateLeak, written, "tidy.placeholder")
	case weburl.SecondValue:
		return fault(catalogue.URLUnescaped, written, "tidy.second-value")
	default:
		return nil
	}
}

// parse reads a URL, or completes a path.
func (t *Tidier) parse(written, dir string, u *weburl.URL) *Fault {
	problem := t.parser.Parse(written, u)
	if problem == weburl.None && u.Traits&(weburl.Unsafe|weburl.NonASCII) == 0 {
		return nil
	}
	trimmed := weburl.TrimInvisible(written)
	problem = t.parser.Parse(trimmed, u)
	if problem != weburl.None {
		whole, ok := weburl.Base{Origin: t.Origin, Dir: dir, Typos: t.Typos}.Complete(trimmed, problem)
		if !ok && t.Origin == "" && (problem == weburl.NoScheme || problem == weburl.Relative && weburl.IsPath(trimmed)) {
			return fault(catalogue.URLInvalid, written, "tidy.needs-url")
		}
		if !ok || t.parser.Parse(whole, u) != weburl.None {
			return &Fault{catalogue.URLInvalid, written, invalidURL(written, problem)}
		}
		if u.Traits&weburl.DotSegment != 0 {
			*u = u.WithRest(u.CleanPath() + u.Rest[len(u.Path()):])
		}
		t.mended(catalogue.URLInvalid)
	}
	switch {
	case strings.ContainsRune(u.Rest, utf8.RuneError):
		return fault(catalogue.URLInvalid, written, "tidy.guessed")
	case u.Traits&weburl.Unsafe != 0 && slices.ContainsFunc(strings.Fields(u.Raw)[1:], startsURL):
		return fault(catalogue.URLUnescaped, written, "tidy.several-urls")
	}
	return nil
}

func startsURL(word string) bool {
	return strings.HasPrefix(word, "https://") || strings.HasPrefix(word, "http://")
}

func invalidURL(written string, problem weburl.Problem) words.Message {
	switch {
	case problem == weburl.NoScheme:
		return words.New("tidy.url-no-scheme", Value(written))
	case problem == weburl.Relative && weburl.IsPath(written):
		return words.New("tidy.url-relative", Value(written))
	case (problem == weburl.Relative || problem == weburl.NotURL) && isWord(written):
		return words.New("tidy.url-word", Value(written))
	case problem == weburl.Relative:
		problem = weburl.NotURL
	}
	return checks.InvalidURL(written, problem)
}

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' })
}

// cleanPage makes a page's address the one that an engine should index.
func (t *Tidier) cleanPage(u *weburl.URL) {
	if u.Traits&(weburl.Percent|weburl.Punctuation) != 0 && !t.ignores(catalogue.URLDoubleEscaped, u) {
		if rest := undoDoubleEscapes(u); rest != u.Rest {
			t.mended(catalogue.URLDoubleEscaped)
			*u = withRest(u, rest)
		}
	}
	if u.Traits&weburl.Credentials != 0 {
		t.mended(catalogue.URLCredentials)
	}
	if u.Traits&(weburl.Query|weburl.Punctuation|weburl.Fragment) != 0 {
		t.dropVisitMarks(u)
	}
	t.escape(u)
}

func breaks(u *weburl.URL, rule *catalogue.Rule) bool {
	return slices.Contains(checks.Suspicious(u), rule)
}

// dropVisitMarks removes what names a campaign, a session or a place within the page.
func (t *Tidier) dropVisitMarks(u *weburl.URL) {
	_, fragment, hasFragment := strings.Cut(u.Rest, "#")
	rest := u.RequestURI()
	if hasFragment {
		rest = strings.TrimRight(rest, " ") // The space only separated the URL from a remark.
	}
	if breaks(u, catalogue.URLTracking) && !t.ignores(catalogue.URLTracking, u) {
		if without := u.WithoutTracking(); without.Rest != rest {
			t.mended(catalogue.URLTracking)
			*u, rest = without, without.Rest
		}
	}
	switch {
	case strings.HasPrefix(fragment, "!") || strings.HasPrefix(fragment, "/"):
		// Such a fragment is a route of a JavaScript app, so removing it would give another page.
		*u = u.WithRest(rest + "#" + fragment)
	case hasFragment && t.ignores(catalogue.URLFragment, u):
		*u = u.WithRest(rest + "#" + fragment)
	case hasFragment:
		t.mended(catalogue.URLFragment)
		*u = u.WithRest(rest)
	}
}

// escape gives an address its normal origin, after any rewrite, and escapes what may not stand raw.
func (t *Tidier) escape(u *weburl.URL) {
	control := u.Traits&weburl.NonASCII != 0 && strings.ContainsFunc(u.Rest, unicode.IsControl)
	if control || u.Traits&weburl.Unsafe != 0 || u.Traits&weburl.Percent != 0 && weburl.HasStrayPercent(u.Rest) {
		t.mended(catalogue.URLUnescaped)
	}
	if !control && u.Traits&(weburl.NonASCII|weburl.NonASCIIHost) != 0 {
		t.mended(catalogue.URLNotASCII)
	}
	if u.Traits != 0 {
		*u = u.Strict()
	}
	if len(t.Rewrites) > 0 {
		t.rewrite(u)
	}
}

func withRest(u *weburl.URL, rest string) weburl.URL {
	if !strings.HasPrefix(rest, "/") {
		rest = "/" + rest
	}
	return u.WithRest(rest)
}
