package suggest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

const origin = "https://example.com"

func setOf(prefix string, locs []string) *inventory.URLSet {
	var pages inventory.URLSetBuilder
	for _, loc := range locs {
		pages.Add(prefix+loc, "")
	}
	return pages.Build()
}

func find(x *Index, pages *inventory.URLSet, loc string) string {
	address, _ := weburl.Parse(loc)
	if match, found := x.Find(address); found {
		return pages.At(match.Position).Loc
	}
	return ""
}

func TestFind(t *testing.T) {
	// The first of the pages is the answer, unless it is "-".
	for name, c := range map[string]struct{ old, pages string }{
		"folder, case and extension": {"/productos/Mesa_de_Roble.html", "/muebles/mesa-de-roble/ /muebles/mesa-de-pino/"},
		"accents":                    {"/cami%C3%B3n-peque%C3%B1o.php", "/juguetes/camion-pequeno /juguetes/camion-grande"},
		"Latin-1 escapes":            {"/cami%F3n-peque%F1o.php", "/camión-pequeño /camion-grande"},
		"fillers and order":          {"/la-mesa-de-roble", "/p/roble-mesa /p/silla-roble"},
		"umlauts":                    {"/gr%C3%B6%C3%9Fe-w%C3%A4hlen/", "/blog/groesse-waehlen/ /blog/"},
		"a system's folder":          {"/posts/cafe-guide/", "/blog/cafe-guide/ /blog/first-post/ /posts/other/"},
		"one word":                   {"/pages/contact/", "/contact/ /sample-page/"},
		"a folder that stays":        {"/salon/mesa-de-roble", "/muebles/mesa-de-roble /salon/sofa-cama"},
		"plural":                     {"/categoria/sillon", "/tienda/sillones/ /tienda/mesas/"},
		"separators":                 {"/AboutUs.aspx", "/about-us/ /about/"},
		"without us":                 {"/about-us/", "/about/ /contact/"},
		"with us":                    {"/contact.html", "/contact-us/ /about-us/"},
		"index":                      {"/contacto/index.html", "/empresa/contacto /empresa"},
		"id that moves":              {"/productos/1207-mesa.html", "/muebles/mesa-1207/ /muebles/mesa-1208/ /muebles/mesa/"},
		"id and new words":           {"/1207-mesa-roble.html", "/mesa-comedor-extensible-1207 /mesa-roble-1300"},
		"id in a query":              {"/index.php?id_product=1207&controller=product", "/muebles/mesa-1207 /muebles/silla-88"},
		"id alone":                   {"/producto/1207", "/muebles/1207-mesa.html /muebles/1208-mesa.html"},
		"id that was dropped":        {"/12-sillas", "/categoria/sillas/ /categoria/mesas/"},
		"one more word":              {"/p/mesa-roble-macizo", "/m/mesa-roble-macizo-natural /m/silla-roble"},
		"exact beats longer":         {"/p/a1-b-c-d-e-f-g-h", "/m/a1-b-c-d-e-f-g-h /m/a1-b-c-d-e-f-g-h-i"},
		"folder decides":             {"/mesas/ofertas", "/tienda/mesas/ofertas /tienda/sillas/ofertas"},
		"language decides":           {"/es/blog/hola-mundo.html", "/es/hola-mundo /en/hola-mundo /hola-mundo"},
		"date decides":               {"/2021/05/rebajas.html", "/blog/2021/05/rebajas /blog/2022/06/rebajas"},
		"page of a list":             {"/noticias/page/2", "/blog/noticias/page/2/ /blog/noticias/page/3/ /blog/page/2/"},

		"nothing alike":      {"/aviso-legal.html", "- /muebles/mesa /contacto"},
		"the country":        {"/shipping-us", "- /shipping"},
		"another colour":     {"/silla-de-oficina-roja", "- /silla-de-oficina-azul"},
		"another model":      {"/funda-iphone-12", "- /funda-iphone-13"},
		"another year":       {"/informe-anual-2022", "- /informe-anual-2023"},
		"another id":         {"/1207-mesa-de-roble", "- /mesa-de-roble-1300"},
		"another language":   {"/es/hotel-sol", "- /en/hotel-sol"},
		"a tie":              {"/p/mesa-de-roble", "- /salon/mesa-de-roble /cocina/mesa-de-roble"},
		"two variants":       {"/mesa-roble-macizo", "- /mesa-roble-macizo-clara /mesa-roble-macizo-oscura"},
		"only an id":         {"/1207-mesa-de-roble", "- /blog/1207-feria-de-milan"},
		"only a model":       {"/faro-peugeot-208", "- /espejo-peugeot-208"},
		"only a size":        {"/bateria-5000-mah", "- /cargador-5000-mah"},
		"only a count":       {"/10-consejos-seo", "- /10-consejos-cocina"},
		"product, category":  {"/mesa-1207", "- /mesas/"},
		"an image":           {"/img/mesa-de-roble-macizo.jpg", "- /mesa-de-roble-macizo"},
		"the root":           {"/", "- / /mesa"},
		"a kind of page":     {"/producto/1207", "- /producto/ /producto/1208"},
		"a folder that kept": {"/mesas/ofertas", "- /mesas/roble /sillas/ofertas"},
	} {
		t.Run(name, func(t *testing.T) {
			locs := strings.Fields(c.pages)
			want := origin + locs[0]
			if locs[0] == "-" {
				want, locs = "", locs[1:]
			}
			pages := setOf(origin, locs)
			if got := find(NewIndex(pages), pages, origin+c.old); got != want {
				t.Errorf("%s gives %q, want %q", c.old, got, want)
			}
		})
	}
}

// Where every word is common, a page is still found, and among few candidates.
func TestALargeSiteIsNotComparedWhole(t *testing.T) {
	var locs []string
	for i := range 26 * 26 * 26 {
		locs = append(locs, fmt.Sprintf("/shop/kind%c-wood%c-colour%c", 'a'+i%26, 'a'+i/26%26, 'a'+i/26/26))
	}
	pages := setOf(origin, locs)
	x := NewIndex(pages)
	old, _ := weburl.Parse(origin + "/old/colourq-kindk-woodz.html")
	if got := find(x, pages, old.Raw); got != origin+"/shop/kindk-woodz-colourq" {
		t.Errorf("got %q", got)
	}
	if n := nameOf(old); len(x.candidates(&n)) > mostCandidates+largestGroup {
		t.Errorf("%d candidates", len(x.candidates(&n)))
	}
}

// BenchmarkAllLost indexes 100,000 pages and looks for 100,000 old addresses. The names
// draw on fifty words, so none is rare. Half have lost their id, and a tenth have no successor.
func BenchmarkAllLost(b *testing.B) {
	const count = 100_000
	var locs []string
	var olds []weburl.URL
	for n := range count {
		slug := fmt.Sprintf("kind%c-wood%c-room%c-colour%c-line%c", 'f'+n%10, 'f'+n/10%10, 'f'+n/100%10, 'f'+n/1000%10, 'f'+n/10_000)
		locs = append(locs, fmt.Sprintf("/muebles/%s-%d/", slug, count+n))
		if n%2 == 1 {
			locs[n] = "/muebles/" + slug + "/"
		}
		if n%10 == 9 {
			slug = strings.Replace(slug, "wood", "metal", 1)
		}
		old, _ := weburl.Parse(fmt.Sprintf("%s/productos/%d-%s.html", origin, count+n, slug))
		olds = append(olds, old)
	}
	pages := setOf(origin, locs)
	for b.Loop() {
		x := NewIndex(pages)
		found := 0
		for _, old := range olds {
			if _, ok := x.Find(old); ok {
				found++
			}
		}
		if found != count*9/10 {
			b.Fatalf("%d suggestions", found)
		}
	}
}

// TestARealList measures the suggestions on a site's own redirects. The folder has the site's
// URLs in pages.txt, and an old and a new URL on each line of redirects.tsv.
func TestARealList(t *testing.T) {
	folder := os.Getenv("SITEMAPCTL_TEST_REDIRECTS")
	if folder == "" {
		t.Skip("SITEMAPCTL_TEST_REDIRECTS names no folder")
	}
	read := func(name string) []string {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(string(data))
	}
	pages, pairs := setOf("", read("pages.txt")), read("redirects.tsv")
	x := NewIndex(pages)
	var proposed, right float64
	for i := 0; i+1 < len(pairs); i += 2 {
		if got := find(x, pages, pairs[i]); got != "" {
			proposed++
			if pages.Find(got) == pages.Find(pairs[i+1]) {
				right++
			}
		}
	}
	t.Logf("of %d, %.0f proposed (%.1f%%), and %.0f of those right (%.1f%%)", len(pairs)/2, proposed, 200*proposed/float64(len(pairs)), right, 100*right/proposed)
	if proposed == 0 || right < 0.95*proposed {
		t.Error("under 95% are right")
	}
}
