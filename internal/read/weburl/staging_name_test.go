package weburl

import (
	"strings"
	"testing"
)

func TestOnlyAWholeWordOfASubdomainIsAStagingName(t *testing.T) {
	for want, hosts := range map[bool]string{
		true:  "staging.example.com staging2.example.com www.dev.example.com deploy-preview-7--shop.example.com",
		false: "example.com dev.example www.staging.example developers.example.com contest.example.com localhost",
	} {
		for host := range strings.FieldsSeq(hosts) {
			if HasStagingName(host) != want {
				t.Errorf("HasStagingName(%q) = %v", host, !want)
			}
		}
	}
}
