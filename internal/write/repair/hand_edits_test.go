package repair

import "testing"

func TestAHandMadeSlipIsRejectedAndNotLost(t *testing.T) {
	const (
		start = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>` + site + `/a</loc></url>`
		end   = "</urlset>\n"
		page  = site + "/oak-tables/"
	)
	for _, file := range []string{
		start + end + page + "\n",
		start + "<sm:url><sm:loc>" + page + "</sm:loc></sm:url>" + end,
		start + `<url xmlns="http://www.w3.org/1999/xhtml"><loc>` + page + "</loc></url>" + end,
		start + "< url>< loc>" + page + "< /loc>< /url>" + end,
		start + "<url><loc>" + site + "/oak\x00\x00les/</loc></url>" + end,
		start + "<url><loc>" + page + " 2024-01-01</loc></url>" + end,
		site + "/a\n\ntables/\n",
		site + "/a\n" + page + " # new\n",
		site + "/events,2024-01-01\n" + page + ",2024-01-01\n",
	} {
		if result := fix(t, file, options(t.TempDir(), "/sitemap.xml")); result.Written != 1 || result.Rejected != 1 {
			t.Errorf("%q: %d written, %d rejected", file, result.Written, result.Rejected)
		}
	}
}

func TestBothPartsOfAWrappedLineAreRejected(t *testing.T) {
	result := fix(t, site+"/a\n"+site+"/oak-ta\nbles/\n"+site+"/b\n", options(t.TempDir(), "/sitemap.txt"))
	if result.Written != 2 || result.Rejected != 2 || result.Rejections[0].Examples[0].Value != site+"/oak-ta" {
		t.Errorf("got %+v", result)
	}
}
