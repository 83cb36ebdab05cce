package web

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

func TestAVisitorChecksAFileWatchesASiteAndReadsItsHistory(t *testing.T) {
	s := start(t, withToken)
	site := watchtest.NewSite(t, 40)
	b := openPhone(t)

	b.visit(s.base + "/?from=upload")
	b.reads("Access token")
	b.typeIn("#token", token+kb.Enter)
	b.reads("Sitemap file")

	b.choose("#file", "shop.xml", broken())
	b.press("form.stack button.primary")
	b.reads("xml-bare-ampersand")
	b.press("#repair")
	b.reads("1 written")

	// The site is added by keyboard alone, past the interval and the options to the button.
	b.visit(s.base + "/add")
	b.typeIn("#list", site.URL+kb.Tab+kb.Tab+kb.Tab+kb.Enter)
	b.reads("The first run is under way")
	s.work()
	b.reads("URLs over time") // with no reload

	site.List(site.Pages(10, 45)...)
	b.press("#run")
	b.reads("10 URLs of 40 have left the sitemap")
	// A page that was made just as the run ended has the alert before the chart has the run. It then refreshes itself.
	watchtest.Until(t, "two runs in the chart", func() bool { return b.value(`document.querySelectorAll(".plot .dot").length`) == "2" })
	b.press("#history tbody a")
	b.reads("5 URLs added")
	watchtest.Same(t, "first URL removed", b.value(`document.querySelector("#removed li").innerText`), site.URL+"/p/0")

	b.press("a[hreflang=es]")
	b.reads("10 URLs eliminadas")
	b.press(`nav a[href="/sites"]`)
	b.reads("Ha perdido URLs")

	b.press(`nav a[href="/incidents"]`)
	b.reads("nuevo o peor hoy")
	b.press(`.incidents a[href="/incidents/1"]`)
	b.reads("10 URLs no han vuelto")
	b.press("#acknowledge")
	b.reads("Está marcado como visto")
	b.press(`nav a[href="/sites"]`)
	b.reads("En orden")
	watchtest.Same(t, "the site's state", b.value(`document.querySelector(".sites .pill").innerText`), "En orden")
}
