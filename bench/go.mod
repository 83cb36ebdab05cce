module github.com/sitemapctl/sitemapctl/bench

go 1.26.0
