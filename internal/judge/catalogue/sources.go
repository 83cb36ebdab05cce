package catalogue

// The documents on which the levels are based.
const (
	srcProtocol    = "https://www.sitemaps.org/protocol.html"
	srcW3CDatetime = "https://www.w3.org/TR/NOTE-datetime"
	srcRobotsRFC   = "https://www.rfc-editor.org/rfc/rfc9309"

	srcYandexErrors       = "https://yandex.com/support/webmaster/en/error-dictionary/sitemap"
	srcYandexSitemaps     = "https://yandex.com/support/webmaster/en/controlling-robot/sitemap"
	srcYandexConsole      = "https://yandex.ru/support/webmaster/en/indexing-options/sitemap"
	srcYandexRobotsErrors = "https://yandex.ru/support/webmaster/en/error-dictionary/robots-txt"
	srcYandexNoindex      = "https://yandex.ru/support/webmaster/en/controlling-robot/meta-robots"
	srcYandexCleanParam   = "https://yandex.com/support/webmaster/en/robot-workings/clean-param"
	srcYandexCanonical    = "https://yandex.ru/support/webmaster/en/robot-workings/canonical"

	srcGoogleNoindex  = "https://developers.google.com/search/docs/crawling-indexing/block-indexing"
	srcGoogleReport   = "https://support.google.com/webmasters/answer/7451001"
	srcGoogleBuild    = "https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap"
	srcGoogleLarge    = "https://developers.google.com/search/docs/crawling-indexing/sitemaps/large-sitemaps"
	srcGoogleImages   = "https://developers.google.com/search/docs/crawling-indexing/sitemaps/image-sitemaps"
	srcGoogleVideos   = "https://developers.google.com/search/docs/crawling-indexing/sitemaps/video-sitemaps"
	srcGoogleNews     = "https://developers.google.com/search/docs/crawling-indexing/sitemaps/news-sitemap"
	srcGoogleHreflang = "https://developers.google.com/search/docs/specialty/international/localized-versions"
	srcGoogleRobots   = "https://developers.google.com/crawling/docs/robots-txt/robots-txt-spec"

	srcBingSitemaps = "https://www.bing.com/webmaster/help/sitemaps-3b5cf6ed"
	srcBingLimits   = "https://blogs.bing.com/webmaster/July-2025/Keeping-Content-Discoverable-with-Sitemaps-in-AI-Powered-Search"

	srcNaver = "https://searchadvisor.naver.com/guide/request-feed"
)
