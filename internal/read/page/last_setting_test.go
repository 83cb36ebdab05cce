package page

import (
	"strings"
	"testing"
)

func TestTheLastSettingIsFoundInAnyPlace(t *testing.T) {
	for _, tag := range []string{"<meta ", "<LINK\n", "<Base/", "<link>"} {
		for before := range 20 {
			for after := range 20 {
				markup := "<meta>" + strings.Repeat("<", before) + tag + strings.Repeat("<b>", after)[:after] + "<main><linker>"[:after%15]
				if got, want := afterLastSetting([]byte(markup)), len("<meta>")+before+1; got != want {
					t.Fatalf("%q: got %d, want %d", markup, got, want)
				}
			}
		}
	}
	if got := afterLastSetting([]byte("<html><title>metal</title><mark>link</mark>")); got != 0 {
		t.Errorf("got %d in a page with no setting", got)
	}
}
