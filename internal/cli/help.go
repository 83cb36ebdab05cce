package cli

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// A command's texts are in the topic "help-NAME": usage, short, long, example and a table "flag". The flags that
// commands share are in the root's topic. In a flag's text, the word in backquotes is the name of its value. If
// that word ends the text and follows a colon, it is left out of the sentence.

func helpKey(command, part string) string { return "help-" + command + "." + part }

func flagKey(cmd *cobra.Command, flag *pflag.Flag) string {
	if own := helpKey(cmd.Name(), "flag."+flag.Name); words.Has(own) {
		return own
	}
	return helpKey(program, "flag."+flag.Name)
}

func flagText(cmd *cobra.Command, flag *pflag.Flag, lang words.Lang) (valueName, meaning string) {
	meaning = lang.Say(flagKey(cmd, flag))
	parts := strings.SplitN(meaning, "`", 3)
	if len(parts) < 3 || flag.NoOptDefVal != "" {
		return "", meaning
	}
	if sentence, apart := strings.CutSuffix(parts[0], ": "); apart && parts[2] == "" {
		return parts[1], sentence
	}
	return parts[1], strings.Join(parts, "")
}

func (a *app) helpCommand(root *cobra.Command) *cobra.Command {
	cmd := a.newCommand("help", 0, 1, func(_ context.Context, args []string) error {
		subject, _, err := root.Find(args)
		if err != nil || subject == root && len(args) > 0 {
			return noCommandGiven(root, args)
		}
		return subject.Help()
	})
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		var names []string
		for _, other := range visibleCommands(root) {
			names = append(names, cobra.CompletionWithDesc(other.Name(), other.Short))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	return cmd
}

func visibleCommands(parent *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(parent.Commands()), func(cmd *cobra.Command) bool { return cmd.Hidden })
}

func (a *app) printHelp(cmd *cobra.Command) {
	page := a.newHelpPage()
	text := func(part string) string { return strings.TrimSpace(a.lang.Say(helpKey(cmd.Name(), part))) }

	page.paragraphs(text("long"))
	page.verbatim("help-sitemapctl.heading.usage", text("usage"))
	page.verbatim("help-sitemapctl.heading.examples", text("example"))
	var commands, own, fetching, common []helpRow
	for _, sub := range visibleCommands(cmd) {
		commands = append(commands, helpRow{sub.Name(), a.lang.Say(helpKey(sub.Name(), "short"))})
	}
	for _, flag := range listFlags(cmd.LocalFlags()) {
		if flag.Annotations[fetchingGroup] != nil {
			fetching = append(fetching, flagRow(cmd, flag, a.lang))
		} else {
			own = append(own, flagRow(cmd, flag, a.lang))
		}
	}
	for _, flag := range listFlags(cmd.InheritedFlags()) {
		common = append(common, flagRow(cmd, flag, a.lang))
	}
	page.table("help-sitemapctl.heading.commands", commands)
	page.table("help-sitemapctl.heading.flags", own)
	page.table("help-sitemapctl.heading.fetching", fetching)
	page.table("help-sitemapctl.heading.common", common)
	_, _ = io.WriteString(a.stdout, page.text.String()) // cobra's help has no way to fail
}

type helpRow struct{ term, meaning string }

func flagRow(cmd *cobra.Command, flag *pflag.Flag, lang words.Lang) helpRow {
	valueName, meaning := flagText(cmd, flag, lang)
	row := helpRow{term: strings.TrimSpace("--" + flag.Name + " " + valueName), meaning: meaning}
	if flag.Shorthand != "" {
		row.term = "-" + flag.Shorthand + ", " + row.term
	}
	if value, ok := flag.Value.(*flagValue); ok && value.choices != nil {
		row.meaning += ": " + strings.Join(value.choices, ", ")
	}
	switch {
	case isRequired(flag):
		row.meaning += " " + lang.Say("help-sitemapctl.required")
	case isRepeatable(flag):
		row.meaning += " " + lang.Say("help-sitemapctl.repeatable")
	case !slices.Contains([]string{"", "0", "false"}, flag.DefValue):
		row.meaning += " " + lang.Say("help-sitemapctl.default", words.Text("value", flag.DefValue))
	}
	return row
}

func isRepeatable(flag *pflag.Flag) bool {
	kind := flag.Value.Type()
	return strings.HasSuffix(kind, "Array") || strings.HasSuffix(kind, "Slice")
}
