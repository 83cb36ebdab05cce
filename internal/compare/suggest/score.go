package suggest

import "slices"

// score says how alike two names are, from 0 to 1.
type score struct {
	// fit decides whether a page is good enough, and rank which of several is the best.
	fit, rank float64
}

func (x *Index) score(old, page *name) score {
	if contradict(old, page) {
		return score{}
	}
	slugs := x.slugLikeness(old, page)
	folders := 0.8 + 0.2*x.sharedFolders(old, page)
	// If the old address is in a folder that still exists, a page in another
	// folder is more likely a different page with the same name.
	doubt := 0.3*x.leftBehind(old.folders, page) + 0.25*x.leftBehind(old.parent, page)
	if len(old.slug) > 1 {
		doubt /= 2
	}
	alike := slugs * folders * (1 - doubt)
	switch hasSameID := shares(old.sureIDs, page.ids) || shares(old.ids, page.sureIDs); {
	case hasSameID && (len(old.slug) == 0 || len(page.slug) == 0):
		alike = folders * (1 - doubt)
	case hasSameID && shares(old.slug, page.slug), shares(old.ids, page.numbers) && isShortened(old.slug, page.slug, 1):
		alike = 0.8 + 0.2*alike
	}
	s := score{fit: alike, rank: alike}
	// So many words in common are no accident, whatever the folder.
	if slugs > 0.55 && isShortened(old.slug, page.slug, 3) {
		s.fit = max(alike, 0.7+0.1*slugs+0.1*alike)
	}
	if slugs == 1 && len(old.slug) > 1 {
		s.fit = max(s.fit, leastFit)
	}
	if differ(old.dates, page.dates) {
		s.rank *= 0.8
	}
	if old.language != page.language {
		s.rank *= 0.8
	}
	return s
}

// contradict reports whether two names cannot be one page, however alike their words are.
func contradict(a, b *name) bool {
	// The product mesa-1207 is not the category mesas.
	isOneOfMany := func(one, many *name) bool { return one.endsInID && len(one.slug) == 1 && len(many.ids) == 0 }
	return a.isMedia != b.isMedia || differ(a.numbers, b.numbers) || isOneOfMany(a, b) || isOneOfMany(b, a) ||
		a.language != "" && b.language != "" && a.language != b.language
}

func (x *Index) slugLikeness(old, page *name) float64 {
	if old.letters == page.letters && len(old.slug) > 0 {
		return 1
	}
	if within(old.slug, page.slug) && within(page.slug, old.slug) && len(old.slug) > 0 {
		return 0.95
	}
	return 0.88 * x.coverage(old.slug, page) * x.coverage(page.slug, old)
}

// isShortened reports whether one slug is the other without some words, and still has at least the given number of words.
func isShortened(a, b []token, least int) bool {
	return min(len(a), len(b)) >= least && (within(a, b) || within(b, a))
}

// coverage is the share of the words, by weight, that the other name has. A word that has
// moved to a folder counts a little less.
func (x *Index) coverage(words []token, other *name) float64 {
	var found, all float64
	for _, word := range words {
		weight := x.weight(word)
		all += weight
		if slices.Contains(other.slug, word) {
			found += weight
		} else if slices.Contains(other.folders, word) {
			found += 0.8 * weight
		}
	}
	if all == 0 {
		return 0
	}
	return found / all
}

// sharedFolders is the share of both names' folder words, by weight, that the other has.
func (x *Index) sharedFolders(a, b *name) float64 {
	var found, all float64
	for _, pair := range [...][2]*name{{a, b}, {b, a}} {
		for _, word := range pair[0].folders {
			weight := x.weight(word)
			all += weight
			if slices.Contains(pair[1].folders, word) || slices.Contains(pair[1].slug, word) && !slices.Contains(pair[0].slug, word) {
				found += weight
			}
		}
	}
	if all == 0 {
		return 1
	}
	return found / all
}

func shares(a, b []token) bool {
	return slices.ContainsFunc(a, func(t token) bool { return slices.Contains(b, t) })
}

// differ reports whether each list has something that the other lacks.
func differ(a, b []token) bool { return !within(a, b) && !within(b, a) }

func within(a, b []token) bool {
	return !slices.ContainsFunc(a, func(t token) bool { return !slices.Contains(b, t) })
}

// leftBehind is the share of an old address's folder words, by weight, that the site still uses, but not for this page.
func (x *Index) leftBehind(folders []token, page *name) float64 {
	var left, all float64
	for _, word := range folders {
		weight := x.weight(word)
		all += weight
		if x.inFolders[word] && !slices.Contains(page.folders, word) && !slices.Contains(page.slug, word) {
			left += weight
		}
	}
	if all == 0 {
		return 0
	}
	return left / all
}
