package pages

import (
	"context"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// fewestImages is how many images are fetched even if the sample of pages is smaller.
const fewestImages = 20

// checkImages fetches some of the images, with an equal share for each file.
func (a *auditor) checkImages(ctx context.Context) {
	byFile := make([][]string, len(a.files))
	var own, foreign int
	for i, file := range a.files {
		own += file.References.OwnImages
		foreign += file.References.ForeignImages
		addresses := make([]string, len(file.References.Images))
		for j, image := range file.References.Images {
			addresses[j] = image.URL
		}
		byFile[i], _ = a.stillToFetch(ctx, addresses)
	}
	most := checks.MaxImagesTried
	if a.Sample > 0 {
		most = min(most, max(a.Sample, fewestImages))
	}
	// Several files may list the same image.
	due, _ := a.stillToFetch(ctx, sample(byFile, most))
	a.probe(ctx, due, checks.ImageAnswerOf)
	a.followRedirects(ctx, slices.DeleteFunc(due, func(text string) bool { return !a.isFetched(pageOf(text)) }), checks.ImageAnswerOf)

	tried, refused := a.addImageFindings()
	if tried < own {
		a.remark("pages.images-tried", words.Number("tried", tried), words.Count(own))
	}
	if refused > 0 {
		a.remark("pages.images-refused", words.Count(refused))
	}
	if foreign > 0 {
		a.remark("pages.images-foreign", words.Count(foreign))
	}
}

// addImageFindings returns how many of the listed images were asked for, and how many of those the server refused.
func (a *auditor) addImageFindings() (tried, refused int) {
	for _, file := range a.files {
		for _, image := range file.References.Images {
			address := pageOf(image.URL)
			if !a.isFetched(address) {
				continue
			}
			tried++
			end, _ := a.answers.follow(address)
			if end == nil {
				continue
			}
			answer := a.answers.unusable[requestFor(end)]
			file.CheckImage(image, answer)
			if answer.IsRefusal {
				refused++
			}
		}
	}
	return tried, refused
}
