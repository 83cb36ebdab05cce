package weburl

import (
	"slices"
	"strings"
)

var stagingWords = []string{"staging", "stage", "stg", "dev", "develop", "test", "preview", "preprod", "uat", "qa", "pruebas", "desarrollo"}

// HasStagingName reports whether a subdomain of host is named as the copies of a site for testing are, such as
// staging2.example.com. A public site may have such a name too, so this is a reason for a remark and never for a finding.
func HasStagingName(host string) bool {
	labels := strings.Split(host, ".")
	for _, label := range labels[:max(len(labels)-2, 0)] {
		for word := range strings.SplitSeq(label, "-") {
			if slices.Contains(stagingWords, strings.TrimRight(word, "0123456789")) {
				return true
			}
		}
	}
	return false
}
