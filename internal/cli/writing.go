package cli

import (
	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
)

// outFlag is the folder that generate and fix write into.
func outFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "out", "", "")
	requireFlag(cmd, "out")
	_ = cmd.MarkFlagDirname("out") // This fails only for a flag that does not exist.
}

// nameFlag takes "products" or "products.xml". Its default is what name holds.
func nameFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().Var(&flagValue{initial: *name, set: func(text string) error {
		*name = publish.Stem(text)
		if !publish.ValidName(*name) {
			return words.Fail("publish.bad-name", words.Text("value", text))
		}
		return nil
	}}, "name", "")
}

func dateOrderFlag(cmd *cobra.Command, order *date.Order) {
	choices := []string{"dmy", "mdy"}
	cmd.Flags().Var(&flagValue{choices: choices, set: func(text string) error {
		var ok bool
		*order, ok = date.ParseOrder(text)
		if !ok {
			return notAChoice(text, choices)
		}
		return nil
	}}, "date-order", "")
}

// onWait tells the user that the run is waiting for another one.
func (a *app) onWait(dir string, stopProgress func()) func() {
	return func() {
		stopProgress()
		a.warn(words.New("publish.waiting", words.Text("path", dir)))
	}
}
