package crawl

import (
	"strings"
	"testing"
)

func TestAQueryThatMakesACopyIsLeftOut(t *testing.T) {
	const oak, pine = "<p>Oak</p>", "<p>Pine</p>"
	pages := web{
		"/c": oak + pine, "/c?sort=price": pine, "/c?add-to-cart=7": "never", "/cart?add=1&id_product=7": "never", "/c?ref=menu": pine + oak,
		"/c?page=2": "<p>Ash</p>", "/c?order=product.price.asc&page=2": oak, "/c?order=17": "<p>Order 17</p>",
		"/d?sort=new": oak, "/app": "<script></script>", "/app?id=1": "<script></script>",
		"/photo": oak + "<img src=1.jpg>", "/photo?n=2": oak + "<img src=2.jpg>",
	}
	var addresses []string
	for address := range pages {
		addresses = append(addresses, address)
	}
	pages["/"] = links(addresses...)
	var got []string
	for _, e := range surveyOf(t, "", Limits{MaxPages: 99}, pages.serve(t, origin)).Entries {
		got = append(got, strings.TrimPrefix(e.Loc, origin))
	}
	if want := "/ /app /app?id=1 /c /c?order=17 /c?page=2 /d?sort=new /photo /photo?n=2"; strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
