package cli

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// flagValue is a flag that is checked as it is parsed, with a worded error.
type flagValue struct {
	set func(string) error
	// initial is the default as --help shows it.
	initial string
	// choices are what --help and the shell offer.
	choices    []string
	repeatable bool
}

func (v *flagValue) Set(text string) error { return v.set(text) }

func (v *flagValue) String() string { return v.initial }

// Type gives pflag's name for a list where the flag may be repeated, so that completion offers the flag again.
func (v *flagValue) Type() string {
	if v.repeatable {
		return "stringArray"
	}
	return "string"
}

// enumFlag accepts one of choices. Its default is what target holds.
func enumFlag[T ~string](cmd *cobra.Command, target *T, name string, choices ...T) {
	names := choiceNames(choices)
	cmd.Flags().Var(&flagValue{initial: string(*target), choices: names, set: func(text string) error {
		choice := T(strings.ToLower(text))
		if !slices.Contains(choices, choice) {
			return notAChoice(text, names)
		}
		*target = choice
		return nil
	}}, name, "")
}

func choiceNames[T ~string](choices []T) []string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return names
}

func notAChoice(text string, choices []string) error {
	return words.Fail("cli.not-a-choice", words.Text("value", text), words.Text("choices", strings.Join(choices, ", ")))
}

// intFlag accepts a whole number from least up. Its default is what target holds.
func intFlag(cmd *cobra.Command, target *int, name string, least int) {
	cmd.Flags().Var(&flagValue{initial: strconv.Itoa(*target), set: func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < least {
			return words.Fail("cli.not-a-count", words.Text("value", text), words.Number("least", least))
		}
		*target = n
		return nil
	}}, name, "")
}

// durationFlag accepts a positive time such as 90s, or a number of seconds.
func durationFlag(cmd *cobra.Command, target *time.Duration, name string) {
	cmd.Flags().Var(&flagValue{initial: target.String(), set: func(text string) error {
		d, err := time.ParseDuration(text)
		if _, bare := parseAmount(text); bare {
			d, err = time.ParseDuration(text + "s")
		}
		if err != nil || d <= 0 {
			return words.Fail("cli.not-a-duration", words.Text("value", text))
		}
		*target = d
		return nil
	}}, name, "")
}

// parseAmount reads a finite number that is not negative.
func parseAmount(text string) (float64, bool) {
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && x >= 0 && !math.IsInf(x, 0)
}

// parsedFlag hands its value to set, whose error should name that value.
func parsedFlag(cmd *cobra.Command, name string, set func(string) error) {
	cmd.Flags().Var(&flagValue{set: set}, name, "")
}

// repeatedFlag hands each of its values to add, whose error should name that value.
func repeatedFlag(cmd *cobra.Command, name string, add func(string) error) {
	cmd.Flags().Var(&flagValue{set: add, repeatable: true}, name, "")
}

// requireFlag makes the command refuse to run until the flag has a value.
func requireFlag(cmd *cobra.Command, name string) {
	mark(cmd.Flags().Lookup(name), cobra.BashCompOneRequiredFlag)
}

func mark(flag *pflag.Flag, annotation string) {
	if flag.Annotations == nil {
		flag.Annotations = map[string][]string{}
	}
	flag.Annotations[annotation] = []string{"true"}
}

func isRequired(flag *pflag.Flag) bool { return flag.Annotations[cobra.BashCompOneRequiredFlag] != nil }

// requiredFlagsGiven comes before cobra's own check, which speaks only English.
func requiredFlagsGiven(cmd *cobra.Command) error {
	for _, flag := range listFlags(cmd.Flags()) {
		_, checked := flag.Value.(*flagValue)
		if isRequired(flag) && (!flag.Changed || !checked && flag.Value.String() == "") {
			return misuse("cli.flag-required", words.Text("flag", "--"+flag.Name))
		}
	}
	return nil
}

func listFlags(set *pflag.FlagSet) []*pflag.Flag {
	var flags []*pflag.Flag
	set.VisitAll(func(flag *pflag.Flag) { flags = append(flags, flag) })
	return flags
}
