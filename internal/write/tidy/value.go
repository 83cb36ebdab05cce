package tidy

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// maxValue is the most that Yandex takes in lastmod, changefreq or priority.
const maxValue = 100

func (t *Tidier) lastMod(written string, page *weburl.URL) string {
	w3c := written
	value, problem := date.ParseW3C(written)
	valid := problem == date.None
	if !valid || value.Precision == date.Minute {
		w3c, problem = date.Read(written, t.Order)
		value, _ = date.ParseW3C(w3c)
	}
	switch {
	case problem == date.Ambiguous:
		t.leaveOut(catalogue.LastmodInvalid, written, "tidy.date-ambiguous")
	case problem == date.Unreal:
		t.leaveOut(catalogue.LastmodInvalid, written, "tidy.date-unreal")
	case problem == date.Zero:
		t.leaveOut(catalogue.LastmodInvalid, written, unsetDate)
	case problem != date.None:
		t.leaveOut(catalogue.LastmodInvalid, written, "tidy.date-unknown")
	case value.Placeholder() && valid && t.ignores(catalogue.LastmodPlaceholder, page):
		return w3c
	case value.Placeholder() && valid:
		t.leaveOut(catalogue.LastmodPlaceholder, written, unsetDate)
	case value.Placeholder():
		t.leaveOut(catalogue.LastmodInvalid, written, unsetDate)
	case value.Future(t.Now) && !t.ignores(catalogue.LastmodFuture, page):
		t.leaveOut(catalogue.LastmodFuture, written, "tidy.date-future")
	default:
		if !valid {
			t.mended(catalogue.LastmodInvalid)
		}
		if len(w3c) > maxValue { // Only a fraction of a second can make a date that long.
			seconds, fraction, _ := strings.Cut(w3c, ".")
			return seconds + strings.TrimLeft(fraction, "0123456789")
		}
		return w3c
	}
	return ""
}

const unsetDate = "tidy.date-unset"

// IsImpossibleDate reports whether the fault is a date that was understood, but on
// which the page cannot have changed: one in the future, or a placeholder.
func (f Fault) IsImpossibleDate() bool {
	return f.Why.Key == unsetDate || f.Rule == catalogue.LastmodFuture
}

// ChangeFreq reads one of the seven words in any case, in English or Spanish.
func ChangeFreq(written string) (string, bool) {
	if checks.ValidChangeFreq(written) {
		return written, true
	}
	word := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(strings.TrimSpace(written))), ".")
	switch word {
	case "siempre":
		word = "always"
	case "cada hora", "horaria", "horario":
		word = "hourly"
	case "diario", "diaria", "diariamente", "a diario":
		word = "daily"
	case "semanal", "semanalmente":
		word = "weekly"
	case "mensual", "mensualmente":
		word = "monthly"
	case "anual", "anualmente", "annual", "annually":
		word = "yearly"
	case "nunca":
		word = "never"
	}
	return word, checks.ValidChangeFreq(word)
}

// Priority reads a number from 0 to 1, also with a decimal comma, an exponent or a per cent sign.
func Priority(written string) (string, bool) {
	if checks.ValidPriority(written) && len(written) <= len("0.1234567890123456") {
		return written, true
	}
	number := strings.Replace(strings.TrimSpace(norm.NFKC.String(written)), ",", ".", 1)
	if checks.ValidPriority(number) && len(number) <= len("0.1234567890123456") {
		return number, true
	}
	if percent, found := strings.CutSuffix(number, "%"); found {
		number = strings.TrimSpace(percent) + "e-2"
	}
	x, err := strconv.ParseFloat(number, 64)
	if err != nil || strings.Trim(number, "0123456789.eE+-") != "" || x < 0 || x > 1 {
		return "", false
	}
	// XML Schema asks a reader for no more than 18 digits.
	number = strings.TrimRight(strconv.FormatFloat(max(x, 0), 'f', 15, 64), "0")
	if strings.HasSuffix(number, ".") {
		number += "0"
	}
	return number, true
}
