package page

import (
	"bytes"
	"net/http"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
)

// dates are a page's claims about its last change.
type dates struct {
	inMeta               string
	inMarkup             agreed
	lastModified, served string
}

// agreed is a value that counts only if it is the same everywhere on the page. A
// page with several different dates is a list of other pages.
type agreed struct {
	value    string
	disputed bool
}

func (a *agreed) add(value string) {
	a.disputed = a.disputed || a.value != "" && a.value != value
	if a.disputed {
		value = ""
	}
	a.value = value
}

// readLinkedData finds schema.org's dateModified at any depth of a JSON-LD script.
func (d *dates) readLinkedData(script []byte) {
	for found := true; found; {
		_, script, found = bytes.Cut(script, []byte(`"dateModified"`))
		if value, quoted := bytes.CutPrefix(bytes.TrimLeft(script, space+":"), []byte(`"`)); quoted {
			value, _, _ = bytes.Cut(value, []byte(`"`))
			d.inMarkup.add(string(value))
		}
	}
}

// believable returns the page's own date or, if it has none, the server's. It skips a date that
// is unset, in the future, or just the moment at which the page was served.
func (d *dates) believable(now time.Time) (w3c string, byServer bool) {
	const clockSlack = time.Minute
	served, err := http.ParseTime(d.served)
	if err != nil {
		served = now
	}
	var header string
	if modified, err := http.ParseTime(d.lastModified); err == nil {
		header = modified.UTC().Format(time.RFC3339)
	}
	for i, claim := range []string{d.inMeta, d.inMarkup.value, header} {
		if w3c, value, ok := readDate(claim); ok && !value.Placeholder() && !value.Future(now) &&
			(value.Precision <= date.Day || value.Time().Before(served.Add(-clockSlack))) {
			return w3c, i == 2
		}
	}
	return "", false
}

func readDate(text string) (string, date.Value, bool) {
	if text == "" {
		return "", date.Value{}, false
	}
	w3c, ok := date.Mend(strings.TrimSpace(text), date.UnknownOrder)
	value, problem := date.ParseW3C(w3c)
	return w3c, value, ok && problem == date.None
}

// hasPassed reads the date at the start of a list. The date may hold a comma itself.
func hasPassed(list string, now time.Time) bool {
	first, rest, _ := strings.Cut(list, ",")
	second, _, _ := strings.Cut(rest, ",")
	for _, text := range []string{first, first + "," + second} {
		if when, err := time.Parse(time.RFC850, strings.TrimSpace(text)); err == nil {
			return when.Before(now)
		}
		if _, value, ok := readDate(text); ok {
			return value.Time().Before(now)
		}
	}
	return false
}
