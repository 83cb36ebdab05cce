package baseline

import (
	"slices"
	"testing"

	"github.com/sitemapctl/sitemapctl/report"
)

func file(source string, count int, edits ...func(*report.File)) report.File {
	f := report.File{Source: source, Findings: []report.Finding{
		{Rule: "url-invalid", Cause: "relative", Severity: report.Error, Count: count},
	}}
	for _, edit := range edits {
		edit(&f)
	}
	return f
}

func TestMark(t *testing.T) {
	shard := func(f *report.File) { f.Shard, f.Parent = true, "index.xml" }
	published := func(f *report.File) { f.URL = "https://example.com/sitemap.xml" }
	otherCause := func(f *report.File) { f.Findings[0].Cause = "scheme" }
	otherRule := func(f *report.File) { f.Findings[0].Rule = "url-unescaped" }
	warning := func(f *report.File) { f.Findings[0].Severity = report.Warning }
	type files = []report.File
	tests := []struct {
		name         string
		old, current files
		known        []bool
	}{
		{"the same", files{file("a.xml", 2)}, files{file("a.xml", 2)}, []bool{true}},
		{"fewer", files{file("a.xml", 2)}, files{file("a.xml", 1)}, []bool{true}},
		{"more", files{file("a.xml", 2)}, files{file("a.xml", 3)}, []bool{false}},
		{"graver", files{file("a.xml", 2, warning)}, files{file("a.xml", 2)}, []bool{false}},
		{"another cause", files{file("a.xml", 2)}, files{file("a.xml", 1, otherCause)}, []bool{false}},
		{"another rule", files{file("a.xml", 2)}, files{file("a.xml", 1, otherRule)}, []bool{false}},
		{"another file", files{file("a.xml", 2)}, files{file("a.xml", 1), file("b.xml", 1)}, []bool{true, false}},
		{"a path typed otherwise", files{file(`.\public\a.xml`, 1)}, files{file("public/a.xml", 1)}, []bool{true}},
		{"the live site against its build", files{file("https://example.com/sitemap.xml", 1, published)}, files{file("public/sitemap.xml", 1, published)}, []bool{true}},
		{"a file that two targets reached", files{file("a.xml", 1), file("a.xml", 1)}, files{file("a.xml", 2)}, []bool{false}},
		{"moved to a new shard", files{file("s-1.xml", 2, shard)}, files{file("s-1.xml", 1, shard), file("s-10.xml", 1, shard)}, []bool{true, true}},
		{"grown across shards", files{file("s-1.xml", 2, shard)}, files{file("s-1.xml", 2, shard), file("s-2.xml", 1, shard)}, []bool{true, false}},
		{"moved to another series", files{file("posts-1.xml", 1, shard)}, files{file("pages-1.xml", 1, shard)}, []bool{false}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			Mark(&report.Report{Files: test.current}, &report.Report{Files: test.old})
			var known []bool
			for _, f := range test.current {
				known = append(known, f.Findings[0].Known)
			}
			if !slices.Equal(known, test.known) {
				t.Errorf("known = %v, want %v", known, test.known)
			}
		})
	}
}
