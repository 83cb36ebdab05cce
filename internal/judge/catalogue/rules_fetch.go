package catalogue

import "github.com/sitemapctl/sitemapctl/report"

var fetchSection = Section{Name: "fetch", Rules: []*Rule{
	SitemapNotFound, SitemapURLInvalid, DNSFailed, ConnectionFailed, TLSFailed, ConnectionLost,
	FetchTimeout, HTTPResponseInvalid, HTTPStatus, ResponseEmpty, GzipCorrupt, GzipTwice,
	GzipMissing, HTMLPage, ContentTypeWrong, SitemapRedirects, RedirectLoop, SitemapBlocked,
	RobotsUnreachable, SitemapNotInRobots, AddressRefused,
	SitemapCached, SitemapFrozen, StylesheetBroken,
}}

// The rules about getting the file.
var (
	SitemapNotFound = &Rule{
		ID: "sitemap-not-found", Owner: report.Server, Cost: CostsFile,
		Topic:        TopicEnable,
		TopicByCause: map[Cause]Topic{"locked": TopicPassword},
		Levels:       Levels{asError, asError, asError, asError},
		Assumed:      Bing,
		YandexNames:  []string{"Not indexed", "No Sitemap files are currently used by the indexing bot"},
		GoogleNames:  []string{"Couldn't fetch"},
		Sources:      []string{srcProtocol, srcYandexErrors, srcGoogleReport},
		Bad: `https://example.com/robots.txt → 404
https://example.com/… → 404`,
		Good: `https://example.com/robots.txt → 200
Sitemap: https://example.com/sitemap.xml

https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	SitemapURLInvalid = &Rule{
		ID: "sitemap-url-invalid", Owner: report.Server, Cost: CostsFile, Evidence: InRobots,
		TopicByCause: map[Cause]Topic{"robots-line": TopicRobots},
		Levels:       Levels{asError, asError, asError, asError},
		Assumed:      Bing,
		YandexNames:  []string{"Invalid URL"},
		Sources:      []string{srcProtocol, srcYandexErrors, srcYandexRobotsErrors, srcGoogleRobots},
		Bad: `https://example.com/robots.txt → 200
Sitemap: /sitemap.xml`,
		Good: `https://example.com/robots.txt → 200
Sitemap: https://example.com/sitemap.xml`,
	}

	DNSFailed = &Rule{
		ID: "dns-failed", Owner: report.Server, Cost: CostsFile,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Bing,
		YandexNames: []string{"DNS error"},
		GoogleNames: []string{"Couldn't fetch"},
		Sources:     []string{srcYandexErrors, srcGoogleReport},
		Bad:         "https://exmaple.com/sitemap.xml → NXDOMAIN",
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	ConnectionFailed = &Rule{
		ID: "connection-failed", Owner: report.Server, Cost: CostsFile,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Bing,
		YandexNames: []string{"Connection failed"},
		GoogleNames: []string{"Couldn't fetch"},
		Sources:     []string{srcYandexErrors, srcGoogleReport},
		Bad:         "https://example.com/sitemap.xml → ECONNREFUSED",
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	TLSFailed = &Rule{
		ID: "tls-failed", Owner: report.Server, Cost: CostsFile,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Yandex | Bing,
		GoogleNames: []string{"Couldn't fetch"},
		Sources:     []string{srcYandexErrors, srcGoogleReport},
		Bad:         "https://example.com/sitemap.xml → CERT_UNTRUSTED",
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	ConnectionLost = &Rule{
		ID: "connection-lost", Owner: report.Server, Cost: CostsFile,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Bing,
		YandexNames: []string{"Connection lost"},
		GoogleNames: []string{"Couldn't fetch"},
		Sources:     []string{srcYandexErrors, srcGoogleReport},
		Bad:         "https://example.com/sitemap.xml → ECONNRESET",
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	FetchTimeout = &Rule{
		ID: "fetch-timeout", Owner: report.Server, Cost: CostsFile,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Bing,
		YandexNames: []string{"Not indexed"},
		GoogleNames: []string{"Couldn't fetch"},
		Sources:     []string{srcYandexErrors, srcGoogleReport},
		Bad:         "https://example.com/sitemap.xml → ETIMEDOUT",
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	HTTPResponseInvalid = &Rule{
		ID: "http-response-invalid", Owner: report.Server, Cost: CostsFile,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Google | Bing,
		YandexNames: []string{"Incorrect HTTP response"},
		Sources:     []string{srcYandexErrors},
		Bad:         "https://example.com/sitemap.xml → SSH-2.0-OpenSSH_9.2",
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	HTTPStatus = &Rule{
		ID: "http-status", Owner: report.Server, Cost: CostsFile,
		TopicByCause: map[Cause]Topic{"404": TopicEnable, "410": TopicEnable, "stray": TopicRobots},
		Levels:       Levels{asError, asError, asError, asError},
		Assumed:      Protocol | Bing,
		YandexNames:  []string{"HTTP error"},
		GoogleNames:  []string{"HTTP error", "General HTTP error", "Couldn't fetch", "Sitemap could not be read"},
		Sources:      []string{srcYandexErrors, srcGoogleReport},
		Bad: `https://example.com/sitemap.xml → 404
<urlset>…</urlset>`,
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	ResponseEmpty = &Rule{
		ID: "response-empty", Owner: report.Server, Cost: CostsFile,
		Topic:       TopicEnable,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Bing,
		YandexNames: []string{"Response contains no data"},
		Sources:     []string{srcProtocol, srcYandexErrors, srcGoogleReport},
		Bad: `https://example.com/sitemap.xml → 200
Content-Length: 0`,
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	GzipCorrupt = &Rule{
		ID: "gzip-corrupt", Owner: report.Server, Cost: CostsFile,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Bing,
		YandexNames: []string{"Extraction error"},
		GoogleNames: []string{"Compression error"},
		Sources:     []string{srcProtocol, srcYandexErrors, srcGoogleReport},
		Bad: `https://example.com/sitemap.xml.gz → 200
gzip(<urlset>…`,
		Good: `https://example.com/sitemap.xml.gz → 200
gzip(<urlset>…</urlset>)`,
	}

	GzipTwice = &Rule{
		ID: "gzip-twice", Owner: report.Server, Cost: CostsFile, Fixable: true,
		Levels:  Levels{asError, asError, asError, asError},
		Assumed: Yandex | Google | Bing,
		Sources: []string{srcProtocol},
		Bad: `https://example.com/sitemap.xml.gz → 200
gzip(gzip(<urlset>…</urlset>))`,
		Good: `https://example.com/sitemap.xml.gz → 200
gzip(<urlset>…</urlset>)`,
	}

	GzipMissing = &Rule{
		ID: "gzip-missing", Owner: report.Server, Cost: CostsNothing, Fixable: true,
		Levels:  Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed: AllEngines,
		Bad: `https://example.com/sitemap.xml.gz → 200
<urlset>…</urlset>`,
		Good: `https://example.com/sitemap.xml.gz → 200
gzip(<urlset>…</urlset>)`,
	}

	HTMLPage = &Rule{
		ID: "html-page", Owner: report.Server, Cost: CostsFile,
		Topic:        TopicEnable,
		TopicByCause: map[Cause]Topic{"locked": TopicPassword, "stray": TopicRobots},
		Levels:       Levels{asError, asError, asError, asError},
		Assumed:      Bing,
		GoogleNames:  []string{"Sitemap is HTML", "Sitemap could not be read"},
		Sources:      []string{srcProtocol, srcYandexSitemaps, srcGoogleBuild},
		Bad: `https://example.com/sitemap.xml → 200
<!DOCTYPE html>
<html><body><div id="app"></div></body></html>`,
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	ContentTypeWrong = &Rule{
		ID: "content-type-wrong", Owner: report.Server, Cost: CostsNothing,
		Levels:      Levels{asNote, asNote, asNote, asNote},
		Assumed:     AllEngines,
		GoogleNames: []string{"Sitemap is HTML"},
		Bad: `https://example.com/sitemap.xml → 200
Content-Type: text/html
<urlset>…</urlset>`,
		Good: `https://example.com/sitemap.xml → 200
Content-Type: application/xml
<urlset>…</urlset>`,
	}

	SitemapRedirects = &Rule{
		ID: "sitemap-redirects", Owner: report.Server, Cost: CostsFile, FileStillRead: true,
		TopicByCause: map[Cause]Topic{"locked": TopicPassword},
		Levels:       Levels{noLevel, asError, asWarning, asWarning},
		Assumed:      Google | Bing,
		YandexNames:  []string{"Redirect"},
		Sources:      []string{srcYandexConsole},
		Bad: `https://example.com/sitemap.xml → 301
Location: https://example.com/sitemap_index.xml`,
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	RedirectLoop = &Rule{
		ID: "redirect-loop", Owner: report.Server, Cost: CostsFile,
		Levels:  Levels{asError, asError, asError, asError},
		Assumed: Protocol | Bing,
		Sources: []string{srcYandexConsole, srcGoogleReport},
		Bad: `https://example.com/sitemap.xml → 301
Location: https://example.com/sitemap.xml/

https://example.com/sitemap.xml/ → 301
Location: https://example.com/sitemap.xml`,
		Good: `https://example.com/sitemap.xml → 200
<urlset>…</urlset>`,
	}

	SitemapBlocked = &Rule{
		ID: "sitemap-blocked", Owner: report.Server, Cost: CostsFile, Evidence: InRobots, FileStillRead: true, ShownFirst: true,
		Topic:       TopicRobots,
		Levels:      Levels{asError, asError, asError, asError},
		Assumed:     Protocol | Bing,
		YandexNames: []string{"The URL is forbidden in robots.txt"},
		GoogleNames: []string{"Couldn't fetch"},
		Sources:     []string{srcYandexErrors, srcGoogleReport, srcRobotsRFC},
		Bad: `https://example.com/robots.txt → 200
User-agent: *
Disallow: /*.xml$`,
		Good: `https://example.com/robots.txt → 200
User-agent: *
Disallow: /*.xml$
Allow: /sitemap.xml$`,
	}

	RobotsUnreachable = &Rule{
		ID: "robots-unreachable", Owner: report.Server, Cost: CostsNothing,
		Levels:  Levels{asWarning, asNote, asError, asWarning},
		Assumed: Bing,
		Sources: []string{srcRobotsRFC, srcGoogleRobots},
		Bad:     "https://example.com/robots.txt → 503",
		Good: `https://example.com/robots.txt → 200
Sitemap: https://example.com/sitemap.xml`,
	}

	SitemapNotInRobots = &Rule{
		ID: "sitemap-not-in-robots", Owner: report.Server, Cost: CostsNothing,
		Topic:       TopicRobots,
		Levels:      Levels{asNote, asNote, asNote, asNote},
		Assumed:     AllEngines,
		YandexNames: []string{"No Sitemap files are currently used by the indexing bot"},
		Sources:     []string{srcProtocol, srcGoogleBuild},
		Bad: `https://example.com/robots.txt → 200
User-agent: *
Disallow: /cart`,
		Good: `https://example.com/robots.txt → 200
User-agent: *
Disallow: /cart
Sitemap: https://example.com/sitemap.xml`,
	}

	AddressRefused = &Rule{
		ID: "address-refused", Owner: report.Server, Cost: CostsFile,
		Topic:   TopicAddress,
		Levels:  Levels{asError, asError, asError, asError},
		Assumed: AllEngines,
		Bad: `https://example.com/robots.txt → 200
Sitemap: http://10.0.0.5/sitemap.xml`,
		Good: `https://example.com/robots.txt → 200
Sitemap: https://example.com/sitemap.xml`,
	}

	SitemapCached = &Rule{
		ID: "sitemap-cached", Owner: report.Server, Cost: CostsNothing,
		Topic:       TopicCache,
		Levels:      Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed:     AllEngines,
		YandexNames: []string{"NO_SITEMAP_MODIFICATIONS"},
		Bad: `https://example.com/sitemap.xml → 200
Age: 3456000
<urlset>…</urlset>`,
		Good: `https://example.com/sitemap.xml → 200
Age: 600
<urlset>…</urlset>`,
	}

	SitemapFrozen = &Rule{
		ID: "sitemap-frozen", Owner: report.Server, Cost: CostsNothing,
		Levels:  Levels{asWarning, asWarning, asWarning, asWarning},
		Assumed: AllEngines,
		Bad: `https://example.com/wp-sitemap.xml → 200
<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by sitemapctl -->
<urlset>…</urlset>`,
		Good: `https://example.com/wp-sitemap.xml → 200
<urlset>…</urlset>`,
	}

	StylesheetBroken = &Rule{
		ID: "stylesheet-broken", Owner: report.Generator, Cost: CostsNothing, NeedsNoChange: true,
		Levels:  Levels{asNote, asNote, asNote, asNote},
		Assumed: AllEngines,
		Bad: `https://example.com/sitemap.xml → 200
<?xml-stylesheet type="text/xsl" href="https://cdn.example.com/sitemap.xsl"?>
<urlset>…</urlset>`,
		Good: `https://example.com/sitemap.xml → 200
<?xml-stylesheet type="text/xsl" href="/sitemap.xsl"?>
<urlset>…</urlset>`,
	}
)
