package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sitemapctl/sitemapctl/internal/text/spell"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// explainFlagError puts pflag's errors into words.
func explainFlagError(cmd *cobra.Command, err error) error {
	if !cmd.HasParent() && cmd.Flags().NArg() > 0 {
		return noCommandGiven(cmd, cmd.Flags().Args()) // the flag is of a mistyped command
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed, name := "--"+unknown.GetSpecifiedName(), unknown.GetSpecifiedName()
		if short := unknown.GetSpecifiedShortnames(); short != "" {
			name, _, _ = strings.Cut(short, "=")
			typed = "-" + name
		}
		if similar, ok := spell.Nearest(name, flagNames(cmd)); ok {
			return misuse("cli.unknown-flag-like", words.Text("flag", typed), words.Text("similar", "--"+similar))
		}
		return misuse("cli.unknown-flag", words.Text("flag", typed))
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return misuse("cli.flag-needs-value", words.Text("flag", "--"+bare.GetFlag().Name))
	}
	if syntax, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return misuse("cli.unknown-flag", words.Text("flag", syntax.GetSpecifiedFlag()))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usageError{words.Wrap(explainValue(invalid), "cli.in-flag", words.Text("flag", "--"+invalid.GetFlag().Name))}
	}
	return usageError{err}
}

// explainValue says what is wrong with a flag's value. A flagValue words its own
// error, because only it knows whether the value is a secret.
func explainValue(invalid *pflag.InvalidValueError) error {
	flag := invalid.GetFlag()
	if _, ours := flag.Value.(*flagValue); ours {
		return invalid.Unwrap()
	}
	if flag.Value.Type() == "bool" {
		return notAChoice(invalid.GetValue(), []string{"true", "false"})
	}
	return words.Fail("cli.not-valid", words.Text("value", invalid.GetValue()))
}

// flagNames lists the flags of the commands, inherited ones too.
func flagNames(commands ...*cobra.Command) []string {
	var names []string
	for _, cmd := range commands {
		for _, flag := range slices.Concat(listFlags(cmd.LocalFlags()), listFlags(cmd.InheritedFlags())) {
			names = append(names, flag.Name)
		}
	}
	return names
}
