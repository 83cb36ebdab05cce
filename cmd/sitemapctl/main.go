// Command sitemapctl checks, repairs, generates and watches sitemaps.
package main

import (
	"os"

	"github.com/sitemapctl/sitemapctl/internal/cli"
)

func main() { os.Exit(cli.Main()) }
