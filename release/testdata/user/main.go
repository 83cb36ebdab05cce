// Command user stands for someone's program that imports the public packages.
// It prints the first URL of a sitemap, and the rules that it breaks.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/sitemapctl/sitemapctl/check"
	"github.com/sitemapctl/sitemapctl/report"
	"github.com/sitemapctl/sitemapctl/sitemap"
)

func main() {
	file, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	first, err := sitemap.NewReader(file).Read()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(first.Loc)

	result, err := check.Run(context.Background(), os.Args[1], check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range result.Files[0].Findings {
		if finding.Severity == report.Error {
			fmt.Println(finding.Rule)
		}
	}
}
