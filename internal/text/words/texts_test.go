package words

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"
)

// textsOf makes texts from files, which are given by their paths under locales/.
func textsOf(files map[string]string) textsByLang {
	folder := fstest.MapFS{}
	for name, content := range files {
		folder["locales/"+name] = &fstest.MapFile{Data: []byte(content)}
	}
	return textsIn(folder)
}

func TestTheCountChoosesThePluralForm(t *testing.T) {
	all := textsOf(map[string]string{
		"en/t.toml": `full = { one = "one", many = "many", other = "other" }`,
		"es/t.toml": `
full = { one = "uno", many = "millones", other = "otro" }
no-many = { one = "uno", other = "otro" }
plain = "solo"`,
	})
	counts := []int{0, 1, 2, 1_000_000, 1_000_001}
	for _, c := range []struct {
		lang Lang
		key  string
		want []string
	}{
		{English, "t.full", []string{"other", "one", "other", "other", "other"}},
		{Spanish, "t.full", []string{"otro", "uno", "otro", "millones", "otro"}},
		{Spanish, "t.no-many", []string{"otro", "uno", "otro", "otro", "otro"}},
		{Spanish, "t.plain", []string{"solo", "solo", "solo", "solo", "solo"}},
	} {
		for i, count := range counts {
			if got := all.say(New(c.key, Count(count)), c.lang); got != c.want[i] {
				t.Errorf("%s in %s for %d: got %q, want %q", c.key, c.lang, count, got, c.want[i])
			}
		}
	}
}

func TestEnglishIsTheFallback(t *testing.T) {
	all := textsOf(map[string]string{
		"en/t.toml": `
translated = "{{.count}} files"
absent = "{{.count}} files"
empty = "{{.count}} files"
bad-syntax = "{{.count}} files"
bad-field = "{{.count}} files"
no-form = "{{.count}} files"
bad-in-english = "{{.count} files"`,
		"en/untranslated.toml": `text = "{{.count}} files"`,
		"es/t.toml": `
translated = "{{.count}} archivos"
empty = ""
bad-syntax = "{{.count} archivos"
bad-field = "{{.count.total}} archivos"
no-form.one = "un archivo"`,
	})
	for key, want := range map[string]string{
		"t.translated":      "50.000 archivos",
		"t.absent":          "50,000 files",
		"t.empty":           "50,000 files",
		"t.bad-syntax":      "50,000 files",
		"t.bad-field":       "50,000 files",
		"t.no-form":         "50,000 files",
		"untranslated.text": "50,000 files",
		"t.bad-in-english":  "{{.count} files",
		"t.unknown":         "t.unknown",
		"unknown.part.text": "unknown.part.text",
	} {
		if got := all.say(New(key, Count(50_000)), Spanish); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestATextMayHaveAReservedName(t *testing.T) {
	all := textsOf(map[string]string{"en/t.toml": `
other = { one = "another", other = "others" }
"other.help" = "advice"
id.other = "an id"`})
	for key, want := range map[string]string{"t.other": "another", "t.other.help": "advice", "t.id": "an id"} {
		if got := all.say(New(key, Count(1)), English); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestOnlyTheFilesThatAKeyLeadsToAreParsed(t *testing.T) {
	all := textsOf(map[string]string{
		"en/t.toml":   `shared.text = "shared"`,
		"en/t/a.toml": `text = "of a"`,
		"en/t/b.toml": `text = "of b"`,
		"en/u.toml":   `text = "of u"`,
	})
	if got := all.say(New("t.a.text"), English); got != "of a" {
		t.Errorf("got %q", got)
	}
	if got, want := slices.Sorted(maps.Keys(all[English].byKey)), []string{"t.a.text", "t.shared.text"}; !slices.Equal(got, want) {
		t.Errorf("parsed %q, want %q", got, want)
	}
}
