// Package report holds the result of a check as plain data. Encoded with
// encoding/json, a [Report] is what `sitemapctl check --format json` prints.
//
// Fields keep their meaning in later releases. The lists of values (rules,
// causes, statuses, formats) may grow, and the wording of messages may change.
package report

// Schema is the version of the JSON form of a [Report].
const Schema = 1

// Report is everything that one run found.
type Report struct {
	Schema int `json:"schema"`
	// Engines are the search engines whose rules were applied.
	Engines []Engine `json:"engines"`
	Summary Summary  `json:"summary"`
	Targets []Target `json:"targets"`
	// Files are in discovery order, an index before its children.
	Files []File `json:"files"`
}

// Summary adds up a run, or one of its targets.
type Summary struct {
	// Complete says that every file was read to its end.
	Complete bool `json:"complete"`
	// Interrupted says that the run was cancelled, so the result is partial.
	Interrupted bool `json:"interrupted,omitempty"`
	// Files counts sitemap files, without robots.txt.
	Files int `json:"files"`
	// URLs counts the entries of all files but indexes.
	URLs int `json:"urls"`
	// Errors, Warnings and Notes count findings, not occurrences.
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
}

// Target is one site, address, file or folder that was asked for.
type Target struct {
	Target  string  `json:"target"`
	Summary Summary `json:"summary"`
	// FixCommand repairs the fixable findings. It is empty when there are none.
	FixCommand string `json:"fix_command,omitempty"`
	// Pages is set when the listed pages were audited.
	Pages *Pages `json:"pages,omitempty"`
	// Verdicts predict what each engine does with the target as a whole.
	Verdicts *TargetVerdicts `json:"verdicts,omitempty"`
	// Conclusion says whether the target needs action.
	Conclusion *Conclusion `json:"conclusion,omitempty"`
	// Platform is set when the software behind the target was recognised or named.
	Platform *Platform `json:"platform,omitempty"`
	// InferredURL is the address of a folder as its own files give it. It is set only if no address was given.
	InferredURL string `json:"inferred_url,omitempty"`
}

// Platform is the software that runs a site or writes its sitemaps.
type Platform struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Evidence says how it was recognised.
	Evidence string `json:"evidence"`
}

// Pages says how far the audit of the listed pages went.
type Pages struct {
	// Listed counts the distinct pages of the site that its sitemaps list.
	Listed int `json:"listed"`
	// Checked counts those of them that were fetched.
	Checked int `json:"checked"`
	// Failed counts the checked pages that some engine cannot use.
	Failed int `json:"failed"`
	// Crawl is set when links were followed too.
	Crawl *Crawl `json:"crawl,omitempty"`
	// Remarks say, in whole sentences, what was not looked at and why.
	Remarks []string `json:"remarks,omitempty"`
}

// Crawl says how far links were followed.
type Crawl struct {
	Reached int `json:"reached"`
	// Complete says that every link was followed. Orphans are reported only then.
	Complete bool `json:"complete"`
}

// File is one sitemap, or a robots.txt that has findings. The findings of a
// site as a whole stand under its robots.txt.
type File struct {
	Target string `json:"target"`
	// Source is the path or URL that was read.
	Source string `json:"source"`
	// URL is the published address, where known.
	URL string `json:"url,omitempty"`
	// Parent is the Source of the file that named this one.
	Parent string `json:"parent,omitempty"`
	// Complete says that the file was read to its end.
	Complete bool   `json:"complete"`
	Format   Format `json:"format"`
	// Bytes is the size after decompression.
	Bytes int64 `json:"bytes"`
	// Entries counts every entry, valid or not.
	Entries int `json:"entries"`
	// Shard says that the file is one of a numbered series in an index.
	Shard bool `json:"shard,omitempty"`
	// Platform is the id of the software that wrote the file, where known.
	Platform string             `json:"platform,omitempty"`
	Verdicts map[Engine]Verdict `json:"verdicts"`
	Findings []Finding          `json:"findings"`
}

// Format is the kind of a file, told from its content.
type Format string

// The formats.
const (
	URLSet        Format = "urlset"
	Index         Format = "index"
	RSS           Format = "rss"
	Atom          Format = "atom"
	Text          Format = "text"
	Robots        Format = "robots"
	UnknownFormat Format = "unknown"
)
