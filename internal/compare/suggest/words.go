package suggest

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// readable undoes the escapes of a part of a URL, which an old site may have written in Latin-1.
func readable(part string) string {
	text := weburl.Unescape(part)
	if strings.Contains(text, "%") {
		text = weburl.Unescape(text)
	}
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // It has a character for every byte.
	}
	return text
}

// plainLetters gives an ASCII spelling to the letters that are not just another letter with an accent.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "'", "", "’", "")

func withoutAccents(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r == '\'' }) {
		return text
	}
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

// appendWords adds the words and numbers of text, in lower case. A capital after a small letter begins a word.
func appendWords(list []string, text string) []string {
	start, previous := -1, rune(0)
	for i, r := range text {
		isPart := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		begins := unicode.IsDigit(r) != unicode.IsDigit(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)
		if start >= 0 && (!isPart || begins) {
			list = append(list, strings.ToLower(text[start:i]))
			start = -1
		}
		if isPart && start < 0 {
			start = i
		}
		previous = r
	}
	if start >= 0 {
		list = append(list, strings.ToLower(text[start:]))
	}
	return list
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

func isYear(number string) bool {
	return len(number) == len("2024") && number >= "1990" && number < "2040"
}

// isFiller is true of the words that many systems leave out of a slug.
func isFiller(word string) bool {
	switch word {
	case "a", "an", "and", "the", "of", "to", "in", "on", "for", "with",
		"al", "de", "del", "el", "en", "la", "las", "los", "para", "por", "un", "una", "y", "con":
		return true
	}
	return false
}

// kindsOfPage are the folders that a CMS adds to name a kind of page. Another CMS has other names for them.
var kindsOfPage = strings.Fields("post blog news article page product item shop store category collection catalog content " +
	"entrada noticia articulo pagina producto tienda categoria coleccion catalogo")

// otherSpelling is tried on a path that has no match. German writes its umlauts
// in two ways, and English sites name two common pages in two ways.
var otherSpelling = strings.NewReplacer(
	"ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue",
	"/about-us", "/about", "/contact-us", "/contact", "/about", "/about-us", "/contact", "/contact-us")

// stem makes the singular and the plural of an English or Spanish word alike.
func stem(word string) string {
	const shortest = 3
	if len(word) > shortest && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	if len(word) > shortest {
		word = strings.TrimSuffix(word, "e")
	}
	return word
}

// withoutExtension drops an extension that says only how a page is served.
func withoutExtension(name string) string {
	dot := strings.LastIndexByte(name, '.')
	switch strings.ToLower(name[dot+1:]) {
	case "html", "htm", "shtml", "xhtml", "php", "php5", "phtml", "asp", "aspx", "jsp", "cfm", "cgi", "do", "md":
		if dot >= 0 {
			return name[:dot]
		}
	}
	return name
}

// isFileName is true of an image or other media, which no page takes the place of.
func isFileName(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	switch strings.ToLower(name[dot+1:]) {
	case "jpg", "jpeg", "png", "gif", "webp", "avif", "svg", "mp3", "mp4", "zip":
		return dot >= 0
	}
	return false
}
