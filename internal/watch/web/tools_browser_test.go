package web

import (
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

func TestAVisitorUsesEachToolInSpanishOnAPhone(t *testing.T) {
	s := start(t)
	site, stalled := migratedSite(t), watchtest.NewSite(t, 0)
	stalled.Hang()
	b := openPhone(t)

	b.visit(s.base + "/?lang=es")
	b.fill("#target", stalled.URL)
	b.press(".joined button")
	b.reads("Puedes salir de esta página")
	b.leave("html", "history.back()")
	b.reads("En curso y recientes")
	b.press(".jobs a")
	b.press("#stop")
	b.reads("Resultado de la comprobación")

	b.visit(s.base + "/?from=upload")
	b.choose("#file", "productos.xml", watchtest.Sitemap("https://example.com/a?b&c", "https://example.com/b", "http://example.com/c"))
	b.press("form.stack button.primary")
	b.reads("xml-bare-ampersand")
	b.press("#repair")
	b.reads("conserva 1 URL")
	b.tick("[name=move]")
	b.press("#again")
	b.reads("Escritas: 3")

	b.visit(s.base + "/")
	b.press(`.tool-menu [href="/redirects"]`)
	b.fill("#new", site.URL)
	b.press("#start")
	b.reads("Elige un archivo con las URLs antiguas")
	b.choose("#old", "antiguas.txt", site.URL+"/old-chair\n"+site.URL+"/shop/oak-table.html\n")
	b.press("#start")
	b.reads("1 redirección sugerida")
	b.reload()
	b.reads("/shop/oak-table.html")

	b.press(".back")
	b.press(`.tool-menu [href="/coverage"]`)
	b.reads("Logs del servidor")
	b.fill("#target", site.URL)
	b.choose("#logs", "access.log", googlebotLog("/chair", "/cart"))
	b.press("#start")
	b.reads("Todas las URLs (Excel)")
	b.press(".back")
	b.press(".jobs button")
	b.reads("Logs del servidor")
	watchtest.Same(t, "results left", b.value(`document.querySelectorAll(".jobs li").length`), "5")
}
