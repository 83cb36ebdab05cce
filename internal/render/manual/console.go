package manual

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// cannotFetch is Search Console's name for every failure to get a sitemap.
const cannotFetch = "Couldn't fetch"

// otherWordings maps a console's message, as the catalogue names it, to the sentence that comes with it and to
// its translations. The search engines publish no list, so these are as users quote them, and some may be inexact.
var otherWordings = map[string][]string{
	cannotFetch: {"Can't fetch", "Cannot fetch", "Could not fetch", "No se ha podido obtener", "No se pudo obtener", "No se puede obtener",
		"No puede obtenerlo", "Desconocido"},
	"Sitemap could not be read":     {"No se ha podido leer el sitemap", "No se pudo leer el sitemap", "Не удалось обработать файл Sitemap"},
	"General HTTP error":            {"We encountered an error while trying to access your Sitemap", "Error general de HTTP"},
	"Sitemap is HTML":               {"appears to be an HTML page", "El sitemap es HTML", "parece ser una página HTML", "sitemap es una página HTML"},
	"URL not allowed":               {"This url is not allowed for a Sitemap at this location", "URL no permitida", "URL no está permitida"},
	"Empty sitemap":                 {"Your Sitemap does not contain any URLs"},
	"Parsing error":                 {"We were unable to read your Sitemap"},
	"Unsupported format":            {"does not appear to be in a supported format"},
	"Incorrect namespace":           {"doesn't properly declare the namespace", "does not properly declare the namespace"},
	"Invalid URL":                   {"This is not a valid URL"},
	"Invalid XML tag":               {"This tag was not recognized"},
	"Invalid XML: too many tags":    {"Too many tags describing this tag"},
	"Invalid tag value":             {"An XML tag has an invalid value"},
	"Missing XML tag":               {"This required tag is missing"},
	"Nested indexing":               {"This Sitemap Index is referenced by another Sitemap Index"},
	"URLs not followed":             {"redirect to other locations"},
	"URLs not accessible":           {"were not accessible to Googlebot"},
	"Submitted URL not found (404)": {"Submitted URL not found", "Not found (404)", "No se ha podido encontrar la URL enviada", "No se ha encontrado (404)"},
	"Sitemap contains URLs which are blocked by robots.txt": {"URL blocked by robots.txt", "URL restricted by robots.txt"},
	"Leading whitespace":                        {"XML or text declaration not at start of entity", "XML declaration allowed only at the start of the document"},
	"Excluded by 'noindex' tag":                 {"Excluida por una etiqueta noindex"},
	"Alternate page with proper canonical tag":  {"Página alternativa con etiqueta canónica adecuada"},
	"Duplicate without user-selected canonical": {"el usuario no ha indicado ninguna versión canónica", "sin versión canónica indicada"},
	"Blocked due to access forbidden (403)":     {"el acceso no está permitido (403)"},
	"Redirect error":                            {"Error de redirección"},
	"Page with redirect":                        {"Página con redirección"},
	"Server error (5xx)":                        {"Error de servidor (5xx)", "Error del servidor (5xx)"},
	"Indexed, though blocked by robots.txt":     {"aunque un archivo robots.txt la ha bloqueado", "Bloqueada por robots.txt"},

	"Duplicate, Google chose different canonical than user": {"Duplicada: Google ha elegido"},

	"Incorrect URL (doesn't match the Sitemap file location)": {"не соответствует местоположению файла Sitemap"},
	"No Sitemap files are currently used by the indexing bot": {"Нет используемых роботом файлов Sitemap", "NO_SITEMAPS"},
	"Errors found in Sitemap files":                           {"Обнаружены ошибки в файлах Sitemap", "ERRORS_IN_SITEMAPS"},
	"NO_SITEMAP_MODIFICATIONS":                                {"Файлы Sitemap давно не обновлялись"},
	"Unknown tag":                                             {"Неизвестный тег"},
	"Connection lost":                                         {"Обрыв соединения"},
	"DNS error":                                               {"Ошибка DNS"},
}

// noFaults are what the consoles say when all is well, and the headings beside it. The second OK is Cyrillic.
var noFaults = []string{"Success", "Correcto", "OK", "ОК", "Last read", "Última lectura", "Discovered pages", "Páginas descubiertas"}

// vagueMessages are the consoles' messages that no single rule explains. Each has the key of its explanation.
var vagueMessages = []struct {
	key      string
	wordings []string
}{
	{"manual.has-errors", []string{"can be read, but has errors", "se puede leer, pero contiene errores"}},
	{"manual.not-indexed", []string{"currently not indexed", "actualmente sin indexar"}},
}

// explainMessage returns nil unless the query is a console's message that names no rule.
func explainMessage(query string) error {
	asked := phrase(split(query))
	if slices.ContainsFunc(noFaults, func(text string) bool { return phrase(split(text)) == asked }) {
		return words.Fail("manual.no-fault", words.Text("query", query))
	}
	for _, message := range vagueMessages {
		if slices.ContainsFunc(message.wordings, func(text string) bool { return strings.Contains(asked, phrase(split(text))) }) {
			return words.Fail(message.key)
		}
	}
	return nil
}

// byConsoleName finds the rules of every console message that the query contains. A console adds
// details to a message ("HTTP error: 404"), and may show several messages at once.
func byConsoleName(asked []string, lang words.Lang) []Page {
	held := wordingsIn(phrase(asked))
	var found []Page
	for _, rule := range catalogue.All() {
		page := pageOf(rule, lang)
		for _, name := range page.Names() {
			isHeld := func(wording string) bool { return slices.Contains(held, phrase(split(wording))) }
			if slices.ContainsFunc(wordingsOf(name.Value), isHeld) {
				page.Matched = append(page.Matched, name)
			}
		}
		if page.Matched != nil {
			found = append(found, page)
		}
	}
	return found
}

func wordingsOf(name string) []string { return append([]string{name}, otherWordings[name]...) }

// wordingsIn lists the known wordings in a query. It leaves out a wording that is part of a longer one.
func wordingsIn(query string) []string {
	var held []string
	for _, rule := range catalogue.All() {
		for _, name := range slices.Concat(rule.YandexNames, rule.GoogleNames) {
			for _, wording := range wordingsOf(name) {
				parts := split(wording)
				// A wording of one word is too common to look for in a sentence.
				if known := phrase(parts); query == known || len(parts) > 1 && strings.Contains(query, known) {
					held = append(held, known)
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(held), func(short string) bool {
		return slices.ContainsFunc(held, func(long string) bool { return long != short && strings.Contains(long, short) })
	})
}

// IsAboutFetching reports whether a search was for a failure to get the sitemap, or found one rule that is such a failure.
func IsAboutFetching(pages []Page) bool {
	if len(pages) == 1 {
		return slices.Contains(catalogue.Of(pages[0].ID).GoogleNames, cannotFetch)
	}
	isFailure := func(name Fact) bool { return name.Value == cannotFetch || name.Value == "Sitemap could not be read" }
	return slices.ContainsFunc(pages, func(p Page) bool { return slices.ContainsFunc(p.Matched, isFailure) })
}

// FetchingSteps are what to try when a console cannot fetch a sitemap in which no rule finds a fault.
func FetchingSteps(lang words.Lang) []string {
	var steps []string
	for {
		key := "manual.cannot-fetch." + strconv.Itoa(len(steps)+1)
		if !words.Has(key) {
			return steps
		}
		steps = append(steps, lang.Say(key))
	}
}
