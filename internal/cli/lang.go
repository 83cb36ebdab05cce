package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// startLang is the language before the flags are parsed. It looks ahead for
// --lang, so that a mistake in an earlier flag is told in that language too.
func startLang(args []string, getenv func(string) string) words.Lang {
	lang := localeLang(getenv)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		name, given := strings.CutPrefix(arg, "--lang=")
		if arg == "--lang" && i+1 < len(args) {
			name = args[i+1]
			given = true
		}
		if asked, ok := words.ParseLang(name); given && ok {
			lang = asked
		}
	}
	return lang
}

// localeLang follows POSIX: the first variable that is set decides.
func localeLang(getenv func(string) string) words.Lang {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if locale := getenv(name); locale != "" {
			lang, _ := words.ParseLang(locale)
			return lang
		}
	}
	return words.English
}

func (a *app) langFlag(root *cobra.Command) {
	var names []string
	for _, lang := range words.Langs {
		names = append(names, lang.String())
	}
	root.PersistentFlags().Var(&flagValue{choices: names, set: func(name string) error {
		lang, ok := words.ParseLang(name)
		if !ok {
			return notAChoice(name, names)
		}
		a.lang = lang
		return nil
	}}, "lang", "")
}
