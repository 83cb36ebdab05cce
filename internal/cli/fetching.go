package cli

import (
	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/words"
)

// fetchingGroup marks the flags that --help lists under their own heading.
const fetchingGroup = "fetching"

// fetchFlags gives cmd the flags of every command that fetches. Their defaults
// are what options holds.
func fetchFlags(cmd *cobra.Command, options *fetch.Options) {
	flags := cmd.Flags()
	own := len(listFlags(flags))
	flags.StringVar(&options.UserAgent, "user-agent", options.UserAgent, "")
	durationFlag(cmd, &options.Timeout, "timeout")
	intFlag(cmd, &options.Retries, "retries", 0)
	intFlag(cmd, &options.Concurrency, "concurrency", 1)
	parsedFlag(cmd, "rate", func(text string) error {
		rate, ok := parseAmount(text)
		if !ok {
			return words.Fail("cli.not-a-rate", words.Text("value", text))
		}
		options.Rate = rate
		return nil
	})
	flags.BoolVar(&options.IgnoreRobots, "ignore-robots", false, "")
	flags.BoolVar(&options.Insecure, "insecure", false, "")
	flags.BoolVar(&options.AllowPrivate, "allow-private", false, "")
	for _, flag := range listFlags(flags)[own:] {
		flag.Annotations = map[string][]string{fetchingGroup: {}}
	}
}
