package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func (a *app) completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	var cmd *cobra.Command
	cmd = a.newCommand("completion", 1, 1, func(_ context.Context, args []string) error {
		switch root := cmd.Root(); args[0] {
		case "bash":
			return root.GenBashCompletionV2(a.stdout, true)
		case "zsh":
			return root.GenZshCompletion(a.stdout)
		case "fish":
			return root.GenFishCompletion(a.stdout, true)
		case "powershell":
			return root.GenPowerShellCompletionWithDesc(a.stdout)
		}
		return usageError{notAChoice(args[0], shells)}
	})
	cmd.ValidArgs = shells
	return cmd
}

func isCompletionRequest(args []string) bool {
	return len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd)
}

// describeAll sets the descriptions that a shell shows for commands and flags. It is called
// only for completion, so that other runs need not parse the help texts.
func describeAll(cmd *cobra.Command, lang words.Lang) {
	cmd.InitDefaultHelpCmd()
	cmd.Short = lang.Say(helpKey(cmd.Name(), "short"))
	for _, flag := range listFlags(cmd.LocalFlags()) {
		_, flag.Usage = flagText(cmd, flag, lang)
		if value, ok := flag.Value.(*flagValue); ok {
			offer := cobra.FixedCompletions(value.choices, cobra.ShellCompDirectiveNoFileComp)
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, offer) // fails if the flag has its own
		}
	}
	for _, sub := range cmd.Commands() {
		describeAll(sub, lang)
	}
}
