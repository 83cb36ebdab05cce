package date

import "strings"

// monthNamed reads a lower-case English or Spanish month, whole or shortened. It is 0 for none.
func monthNamed(word string) int {
	for i, names := range [...][]string{
		{"january", "enero"}, {"february", "febrero"}, {"march", "marzo"}, {"april", "abril"},
		{"may", "mayo"}, {"june", "junio"}, {"july", "julio"}, {"august", "agosto"},
		{"september", "septiembre", "setiembre"}, {"october", "octubre"}, {"november", "noviembre"}, {"december", "diciembre"},
	} {
		if shortens(word, names) {
			return i + 1
		}
	}
	return 0
}

// isFiller reports whether a word adds nothing to the numbers around it.
func isFiller(word string) bool {
	switch word {
	case "t", "st", "nd", "rd", "th", "the", "of", "at", "el", "de", "del", "a", "la", "las", "h", "hs", "hrs", "ro":
		return true
	}
	return shortens(word, []string{
		"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
		"lunes", "martes", "miercoles", "jueves", "viernes", "sabado", "domingo",
	})
}

func shortens(word string, names []string) bool {
	for _, name := range names {
		if len(word) >= 3 && strings.HasPrefix(name, word) {
			return true
		}
	}
	return false
}

// zoneNamed knows the zones of RFC 822 and those of Spain.
func zoneNamed(word string) (hours int, ok bool) {
	switch word {
	case "wet":
		return 0, true
	case "cet", "west":
		return 1, true
	case "cest":
		return 2, true
	}
	return namedZone(word)
}
