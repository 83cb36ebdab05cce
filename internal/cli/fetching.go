package cli

import (
	"net/http"

	"github.com/spf13/cobra"

	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// fetchingGroup marks the flags that --help lists under their own heading.
const fetchingGroup = "fetching"

// fetchFlags gives cmd the flags of every command that fetches. Their defaults
// are what options holds.
func fetchFlags(cmd *cobra.Command, options *fetch.Options) {
	flags := cmd.Flags()
	own := len(listFlags(flags))
	repeatedFlag(cmd, "remap", func(text string) error {
		remap, err := fetch.ParseRemap(text)
		options.Remaps = append(options.Remaps, remap)
		return err
	})
	repeatedFlag(cmd, "header", func(text string) error {
		name, value, err := fetch.ParseHeader(text)
		if options.Header == nil {
			options.Header = http.Header{}
		}
		options.Header.Add(name, value)
		return err
	})
	parsedFlag(cmd, "user-agent", func(text string) (err error) {
		_, options.UserAgent, err = fetch.ParseHeader("User-Agent: " + text)
		return err
	})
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
		mark(flag, fetchingGroup)
	}
}
