package catalogue

import "github.com/sitemapctl/sitemapctl/report"

var pagesSection = Section{Name: "pages", Rules: []*Rule{
	PageMissing, PageRedirects, PageNoindex, PageNotCanonical, PageSoft404, PageNotListed,
	PageOrphan, PageFailed, PageUnverified,
	PageRedirectLoop, PageDuplicate, PageLinkBroken,
}}

// The rules about the listed pages.
var (
	PageMissing = &Rule{
		ID: "page-missing", Owner: report.Generator, Cost: CostsURL, Evidence: InPage,
		Topic:       TopicExclude,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Yandex | Bing,
		GoogleNames: []string{"URLs not accessible", "Submitted URL not found (404)"},
		Sources:     []string{srcGoogleReport},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 404`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<h1>Oak table</h1>`,
	}

	PageRedirects = &Rule{
		ID: "page-redirects", Owner: report.Generator, Cost: CostsNothing, Evidence: InPage,
		LosingCauses: []Cause{"home", "locked", "nowhere"},
		TopicByCause: map[Cause]Topic{"locked": TopicPassword, "https": TopicAddress, "www": TopicAddress,
			"home": TopicExclude, "other-site": TopicExclude, "other": TopicExclude},
		Levels:      Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed:     Protocol | Yandex | Bing,
		GoogleNames: []string{"URLs not followed", "Page with redirect"},
		Sources:     []string{srcGoogleReport, srcGoogleBuild},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 301
Location: https://example.com/a/`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a/</loc>

https://example.com/a/ → 200
<h1>Oak table</h1>`,
	}

	PageNoindex = &Rule{
		ID: "page-noindex", Owner: report.Generator, Cost: CostsURL, Evidence: InPage,
		Topic:       TopicExclude,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Bing,
		GoogleNames: []string{"Submitted URL marked 'noindex'", "Excluded by 'noindex' tag"},
		Sources:     []string{srcGoogleBuild, srcYandexNoindex},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<meta name="robots" content="noindex">`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<h1>Oak table</h1>`,
	}

	PageNotCanonical = &Rule{
		ID: "page-not-canonical", Owner: report.Generator, Cost: CostsNothing, Evidence: InPage,
		LosingCauses: []Cause{"other-site"},
		TopicByCause: map[Cause]Topic{"https": TopicAddress, "http": TopicAddress, "www": TopicAddress, "other-site": TopicAddress, "other": TopicExclude},
		Levels:       Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed:      Protocol | Bing,
		GoogleNames:  []string{"Alternate page with proper canonical tag", "Duplicate, Google chose different canonical than user"},
		Sources:      []string{srcGoogleBuild, srcYandexCanonical},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<link rel="canonical" href="https://example.com/b">`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<link rel="canonical" href="https://example.com/a">`,
	}

	PageSoft404 = &Rule{
		ID: "page-soft-404", Owner: report.Generator, Cost: CostsNothing, Evidence: InPage,
		LosingCauses: []Cause{"empty", "listing"},
		TopicByCause: map[Cause]Topic{"home-copy": NoTopic, "listing": NoTopic},
		Topic:        TopicExclude,
		Levels:       Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed:      AllEngines,
		GoogleNames:  []string{"Submitted URL seems to be a Soft 404"},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<h1>Page not found</h1>

https://example.com/… → 200
<h1>Page not found</h1>`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<h1>Oak table</h1>

https://example.com/… → 404`,
	}

	PageNotListed = &Rule{
		ID: "page-not-listed", Owner: report.Generator, Cost: CostsNothing, Evidence: InLinks, OfSite: true,
		Levels:  Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed: AllEngines,
		Bad: `https://example.com/sitemap.xml → 200
<url><loc>https://example.com/</loc></url>
<url><loc>https://example.com/a</loc></url>

https://example.com/ → 200
<a href="/a">A</a> <a href="/b">B</a>`,
		Good: `https://example.com/sitemap.xml → 200
<url><loc>https://example.com/</loc></url>
<url><loc>https://example.com/a</loc></url>
<url><loc>https://example.com/b</loc></url>

https://example.com/ → 200
<a href="/a">A</a> <a href="/b">B</a>`,
	}

	PageOrphan = &Rule{
		ID: "page-orphan", Owner: report.Generator, Cost: CostsNothing, Evidence: InLinks,
		Levels:  Levels{asNote, asNote, asNote, asNote},
		Assumed: AllEngines,
		Bad: `https://example.com/sitemap.xml → 200
<url><loc>https://example.com/</loc></url>
<url><loc>https://example.com/a</loc></url>
<url><loc>https://example.com/b</loc></url>

https://example.com/ → 200
<a href="/a">A</a>`,
		Good: `https://example.com/sitemap.xml → 200
<url><loc>https://example.com/</loc></url>
<url><loc>https://example.com/a</loc></url>
<url><loc>https://example.com/b</loc></url>

https://example.com/ → 200
<a href="/a">A</a> <a href="/b">B</a>`,
	}

	PageFailed = &Rule{
		ID: "page-failed", Owner: report.Server, Cost: CostsURL, Evidence: InPage, PageUnseen: true,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Yandex | Bing,
		GoogleNames: []string{"URLs not accessible", "Server error (5xx)"},
		Sources:     []string{srcGoogleReport},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 503`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<h1>Oak table</h1>`,
	}

	PageUnverified = &Rule{
		ID: "page-unverified", Owner: report.Server, Cost: CostsNothing, Evidence: InPage, PageUnseen: true,
		Levels:      Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed:     AllEngines,
		GoogleNames: []string{"Blocked due to access forbidden (403)"},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 403`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<h1>Oak table</h1>`,
	}

	PageRedirectLoop = &Rule{
		ID: "page-redirect-loop", Owner: report.Server, Cost: CostsURL, Evidence: InPage,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Yandex | Bing,
		GoogleNames: []string{"Redirect error"},
		Sources:     []string{srcGoogleReport},
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 301
Location: https://example.com/a/

https://example.com/a/ → 301
Location: https://example.com/a`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/a</loc>

https://example.com/a → 200
<h1>Oak table</h1>`,
	}

	PageDuplicate = &Rule{
		ID: "page-duplicate", Owner: report.Generator, Cost: CostsNothing, Evidence: InPage,
		Levels:      Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed:     AllEngines,
		GoogleNames: []string{"Duplicate without user-selected canonical"},
		Bad: `https://example.com/sitemap.xml → 200
<url><loc>https://example.com/</loc></url>
<url><loc>https://example.com/index.php</loc></url>

https://example.com/ → 200
<h1>Oak furniture</h1>

https://example.com/index.php → 200
<h1>Oak furniture</h1>`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/</loc>

https://example.com/ → 200
<h1>Oak furniture</h1>`,
	}

	PageLinkBroken = &Rule{
		ID: "page-link-broken", Owner: report.Generator, Cost: CostsNothing, Evidence: InLinks, OfSite: true,
		Levels:  Levels{asNote, asNote, asNote, asNote},
		Assumed: AllEngines,
		Bad: `https://example.com/sitemap.xml → 200
<loc>https://example.com/</loc>

https://example.com/ → 200
<a href="/sale">Sale</a>

https://example.com/sale → 404`,
		Good: `https://example.com/sitemap.xml → 200
<loc>https://example.com/</loc>

https://example.com/ → 200
<h1>Oak furniture</h1>`,
	}
)
