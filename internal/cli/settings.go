package cli

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sitemapctl/sitemapctl/internal/text/spell"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	usualSettingsFile = program + ".toml"
	// fromSettings marks a flag whose value came from the settings file.
	fromSettings = "from-settings"
)

// isTyped reports whether a flag stands on the command line itself.
func isTyped(cmd *cobra.Command, name string) bool {
	flag := cmd.Flag(name)
	return flag.Changed && flag.Annotations[fromSettings] == nil
}

// applySettings gives the flags that were not typed their values from the
// settings file. Every key is checked, whichever command it is for.
func applySettings(cmd *cobra.Command) error {
	path, named := usualSettingsFile, cmd.Flag("config").Changed
	if named {
		path = cmd.Flag("config").Value.String()
	}
	if path == "" {
		return nil
	}
	settings, err := readSettings(path)
	if !named && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	// The keys in a command's table are applied before the top-level keys, because
	// a flag keeps the first value that it gets.
	for _, inTable := range []bool{true, false} {
		for _, s := range settings {
			if (s.command != "") != inTable {
				continue
			}
			if err := s.apply(cmd); err != nil {
				return settingsError(err, path, s.line)
			}
		}
	}
	return nil
}

func settingsError(err error, path string, line int) error {
	return words.Wrap(err, "settings.at", words.Text("file", path), words.Number("line", line))
}

func (s setting) apply(cmd *cobra.Command) error {
	if err := s.checkKey(cmd.Root()); err != nil {
		return err
	}
	flag := cmd.Flag(s.name)
	if flag == nil || flag.Changed || s.command != "" && s.command != cmd.Name() {
		return nil
	}
	key := words.Text("key", s.name)
	if s.isList && !isRepeatable(flag) {
		return words.Fail("settings.one-value", key)
	}
	for _, value := range s.values {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](cmd.Flags().Set(s.name, value)); ok {
			return words.Wrap(explainValue(invalid), "settings.value-of", key, words.Text("command", cmd.Name()))
		}
	}
	flag.Changed = true // An empty list counts as a value too.
	mark(flag, fromSettings)
	return nil
}

func (s setting) checkKey(root *cobra.Command) error {
	commands := visibleCommands(root)
	if s.command != "" {
		commands = slices.DeleteFunc(commands, func(cmd *cobra.Command) bool { return cmd.Name() != s.command })
		if len(commands) == 0 {
			return unknownKey(words.New("settings.no-command", words.Text("name", s.command)), s.command, commandNames(root))
		}
	}
	names := slices.DeleteFunc(flagNames(commands...), func(name string) bool { return name == "config" || name == "help" })
	switch key := words.Text("key", s.name); {
	case s.isHeading || slices.Contains(names, s.name):
		return nil
	case s.command != "":
		return unknownKey(words.New("settings.no-key-in", key, words.Text("command", s.command)), s.name, names)
	default:
		return unknownKey(words.New("settings.no-key", key), s.name, names)
	}
}

func unknownKey(problem words.Message, name string, known []string) error {
	if similar, ok := spell.Nearest(name, known); ok {
		problem = words.New("settings.like", words.Nested("problem", problem), words.Text("similar", similar))
	}
	return &words.Error{Message: problem}
}
