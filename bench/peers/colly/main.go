// Command colly crawls the site at its argument with 16 connections, and counts the pages.
package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"
	"sync/atomic"

	"github.com/gocolly/colly/v2"
)

const connections = 16

func main() {
	c := colly.NewCollector(colly.Async())
	// Go keeps two idle connections by default, which would make colly redial.
	c.WithTransport(&http.Transport{MaxIdleConnsPerHost: connections})
	if err := c.Limit(&colly.LimitRule{DomainGlob: "*", Parallelism: connections}); err != nil {
		log.Fatal(err)
	}
	// Its check for a visited page races, so it fetches a few twice. Each is counted once.
	var seen sync.Map
	var pages atomic.Int64
	c.OnResponse(func(r *colly.Response) {
		if _, again := seen.LoadOrStore(r.Request.URL.Path, true); !again {
			pages.Add(1)
		}
	})
	c.OnHTML("a[href]", func(link *colly.HTMLElement) {
		_ = link.Request.Visit(link.Attr("href")) // fails for a page already seen
	})
	if err := c.Visit(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	c.Wait()
	fmt.Println(pages.Load(), "pages")
}
