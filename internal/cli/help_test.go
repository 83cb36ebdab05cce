package cli

import (
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func TestEveryCommandAndFlagHasHelp(t *testing.T) {
	root := (&app{}).root()
	root.InitDefaultHelpCmd()
	for _, lang := range words.Langs {
		for _, cmd := range append(visibleCommands(root), root) {
			for _, part := range []string{"usage", "short", "long", "example"} {
				if key := helpKey(cmd.Name(), part); lang.Say(key) == key {
					t.Errorf("%s: no text for %s", lang, key)
				}
			}
			for _, flag := range listFlags(cmd.LocalFlags()) {
				key := flagKey(cmd, flag)
				if text := lang.Say(key); text == key {
					t.Errorf("%s: no text for %s --%s", lang, cmd.Name(), flag.Name)
				} else if flag.NoOptDefVal == "" && strings.Count(text, "`") < 2 {
					t.Errorf("%s: %s does not name the flag's value in backquotes", lang, key)
				}
			}
		}
	}
}
