package monthly

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/slug"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// mostNamed bounds the sites that a sentence names.
const mostNamed = 3

// conclude sums up the sites, which must be sorted with the worst first. It says that
// all is well only if every site was checked and found in order.
func conclude(sites []Site, lang words.Lang) report.Conclusion {
	if len(sites) == 0 {
		return report.Conclusion{Level: report.ConclusionUnknown, Text: lang.Say("monthly.conclusion.empty")}
	}
	labels := map[model.Health][]string{}
	for _, site := range sites {
		labels[site.Health] = append(labels[site.Health], site.Label())
	}
	var sentences []string
	for _, health := range model.Healths {
		named := labels[health]
		count := len(named)
		if count > mostNamed {
			named = append(named[:mostNamed-1:mostNamed-1], lang.Say("monthly.conclusion.more", words.Count(count-mostNamed+1)))
		}
		switch {
		case count == 0:
		case health != model.OK:
			sentences = append(sentences, lang.Say("monthly.conclusion."+string(health), words.Count(count), words.Text("sites", lang.List(named))))
		case count == len(sites):
			sentences = append(sentences, lang.Say("monthly.conclusion.all-ok", words.Count(count)))
		default:
			sentences = append(sentences, lang.Say("monthly.conclusion.rest-ok", words.Count(count)))
		}
	}
	return report.Conclusion{Level: report.ConclusionLevel(sites[0].Health), Text: strings.Join(sentences, " ")}
}

func (r *Report) activity() string {
	if r.Totals.IncidentsOpened+r.Totals.IncidentsClosed == 0 {
		return r.lang.Say("monthly.conclusion.quiet")
	}
	return r.lang.Say("monthly.conclusion.incidents", words.Number("opened", r.Totals.IncidentsOpened), words.Number("closed", r.Totals.IncidentsClosed))
}

// Name is a month in words, such as "December 2026".
func Name(month model.Month) words.Message {
	return words.New("monthly.month", words.Nested("month", words.New("date.month-name."+strconv.Itoa(int(month)%100))), words.Text("year", strconv.Itoa(int(month)/100)))
}

func (r *Report) title() words.Message {
	return words.New("monthly.title", words.Nested("month", Name(r.month)))
}

// Letter is the text of the email that carries the report. Its first line is the subject.
func (r *Report) Letter(brand string) string {
	paragraphs := []string{r.title().In(r.lang) + ": " + r.Client.Name, r.Conclusion.Text, r.lang.Say("monthly.attached"), brand}
	return weburl.MaskTokens(strings.Join(paragraphs, "\n\n"))
}

// FileName is a name for the report's HTML file.
func (r *Report) FileName() string {
	const longest = 60
	name := slug.Of(r.Client.Name)
	return cmp.Or(strings.ToValidUTF8(name[:min(len(name), longest)], ""), "sitemaps") + "-" + r.Month + ".html"
}
