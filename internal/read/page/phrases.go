package page

import (
	"slices"
	"strings"
)

// The phrases are in lower case, and in English, Spanish and Russian.
var (
	// missingPhrases are those of a page that says that the page asked for cannot be shown.
	missingPhrases = []string{
		"404", "not found", "not find", "n't find", "not be found", "not exist", "n't exist", "no longer",
		"no encontrad", "no se encontr", "no se ha encontrado", "no hemos encontrado", "no existe", "не найден",
		"maintenance", "suspended", "password", "próximamente", "mantenimiento", "en construcción", "suspendid", "contraseña",
	}
	// placeholderPhrases are those of a page that stands in for a whole site. A real page seldom has one.
	placeholderPhrases = []string{
		"coming soon", "launching soon", "under construction", "under maintenance", "maintenance mode", "down for maintenance",
		"scheduled maintenance", "be back soon", "be back shortly", "be right back", "temporarily unavailable", "has been suspended",
		"account suspended", "welcome to nginx", "ubuntu default page", "debian default page", "error establishing a database connection",
		"sitio en construcción", "web en construcción", "página en construcción", "está en construcción", "estamos en construcción",
		"sitio en mantenimiento", "web en mantenimiento", "página en mantenimiento", "está en mantenimiento", "estamos en mantenimiento",
		"modo de mantenimiento", "modo mantenimiento", "realizando tareas de mantenimiento",
		"volvemos enseguida", "volvemos pronto", "volveremos pronto", "volveremos en breve", "disponible próximamente", "disponible muy pronto",
		"temporalmente fuera de servicio", "cuenta suspendida", "conexión con la base de datos",
		"технические работы", "сайт в разработке",
	}
	loginPhrases = []string{"log in", "login", "sign in", "iniciar sesión", "inicia sesión", "acceder", "войти"}
)

func hasPhrase(lowerText string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lowerText, phrase) })
}

// soundsMissing looks at the first sentence of a text.
func soundsMissing(text []byte) bool {
	const sentence = 200
	lower := strings.ToLower(string(text[:min(len(text), sentence)]))
	return hasPhrase(lower, missingPhrases) || hasPhrase(lower, placeholderPhrases)
}
