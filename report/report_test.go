package report_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/sitemapctl/sitemapctl/report"
)

// The output of `sitemapctl check --format json` decodes into a Report.
func ExampleReport() {
	const output = `{"schema": 1, "files": [{"source": "sitemap.xml", "findings": [
		{"rule": "url-duplicate", "severity": "warning", "count": 3},
		{"rule": "tag-order", "severity": "note", "count": 1}]}]}`
	var result report.Report
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		for _, finding := range file.Findings {
			if finding.Severity.AtLeast(report.Warning) {
				fmt.Println(file.Source, finding.Rule, finding.Count)
			}
		}
	}
	// Output: sitemap.xml url-duplicate 3
}
