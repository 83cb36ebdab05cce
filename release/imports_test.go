// Package release_test holds the promises that a release makes to importers.
package release_test

import (
	"os/exec"
	"strings"
	"testing"
)

// linked lists the packages that compiling the given ones takes.
func linked(t *testing.T, packages ...string) string {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps"}, packages...)...)
	var stderr strings.Builder
	list.Stderr = &stderr
	out, err := list.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(out)
}

func TestPublicPackagesLinkNoDatabaseQueueSpreadsheetOrCommandLine(t *testing.T) {
	public := linked(t, "../check", "../sitemap", "../report")
	if !strings.Contains(public, "/internal/read/xmlscan\n") {
		t.Fatalf("this is no list of dependencies:\n%s", public)
	}
	for _, name := range []string{
		"database/sql", "modernc.org/sqlite", "jackc/pgx", "pressly/goose", "riverqueue/river", "xuri/excelize",
		"spf13/cobra", "spf13/pflag", "shoutrrr", "prometheus", "internal/cli", "internal/watch",
	} {
		if strings.Contains(public, name) {
			t.Errorf("the public packages link %s", name)
		}
	}
}
