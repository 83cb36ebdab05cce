package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/text/spell"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// commands lists the commands in the order of --help.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.checkCommand(),
		a.urlsCommand(),
		a.rulesCommand(),
		a.fixCommand(),
		a.generateCommand(),
		a.diffCommand(),
		a.redirectsCommand(),
		a.coverageCommand(),
		a.consolesCommand(),
		a.submitCommand(),
		a.serveCommand(),
		a.workerCommand(),
		a.completionCommand(),
	}
}

// unlimited is the value of newCommand's most for a command that takes any number of arguments.
const unlimited = -1

// newCommand makes a command that takes from least to most arguments. Its help
// is the topic "help-NAME" of package words. The error of run is printed and
// gives exit status 2, unless it is errFindings.
func (a *app) newCommand(name string, least, most int, run func(ctx context.Context, args []string) error) *cobra.Command {
	cmd := &cobra.Command{
		Use: name,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < least {
				return misuse("cli.missing-argument", words.Nested("usage", words.New(helpKey(name, "usage"))))
			}
			if most != unlimited && len(args) > most {
				return misuse("cli.extra-argument", words.Text("value", args[most]), words.Nested("usage", words.New(helpKey(name, "usage"))))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), args) },
	}
	cmd.Flags().SortFlags = false
	return cmd
}

func (a *app) root() *cobra.Command {
	var showVersion bool
	root := &cobra.Command{
		Use:               program,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		Args:              noCommandGiven,
		PersistentPreRunE: completeFlags,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if showVersion {
				printLine(a.stdout, program+" "+currentVersion())
				return nil
			}
			return cmd.Help()
		},
	}
	root.Flags().BoolVar(&showVersion, "version", false, "")
	a.langFlag(root)
	root.PersistentFlags().String("config", "", "")
	root.PersistentFlags().BoolP("help", "h", false, "")
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(explainFlagError)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { a.printHelp(cmd) })
	root.SetHelpCommand(a.helpCommand(root))
	cobra.EnableCommandSorting = false
	root.AddCommand(a.commands()...)
	return root
}

// completeFlags runs between the parsing of the flags and a command's work.
func completeFlags(cmd *cobra.Command, _ []string) error {
	// A broken settings file must not take away the help, or break a shell's start-up.
	if !cmd.HasParent() || cmd.Hidden || cmd.Name() == "help" || cmd.Name() == "completion" {
		return nil
	}
	if err := applySettings(cmd); err != nil {
		return err
	}
	return requiredFlagsGiven(cmd)
}

// noCommandGiven returns the error for arguments that do not begin with a command.
func noCommandGiven(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	name := words.Text("name", args[0])
	if similar, ok := spell.Nearest(args[0], commandNames(root)); ok {
		return misuse("cli.unknown-command-like", name, words.Text("similar", similar))
	}
	if strings.ContainsAny(args[0], "./") {
		return misuse("cli.unknown-command-like", name, words.Text("similar", "check "+args[0]))
	}
	return misuse("cli.unknown-command", name)
}

func commandNames(root *cobra.Command) []string {
	var names []string
	for _, cmd := range visibleCommands(root) {
		names = append(names, cmd.Name())
	}
	return names
}
