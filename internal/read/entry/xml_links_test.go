package entry

import "testing"

func TestTheShortcutsWriteWhatAnEntryDoes(t *testing.T) {
	const loc = "https://example.com/"
	alternates := []Alternate{{"es", `https://example.com/?a=1&b="2"`}, {"x-default", loc}}
	e := Entry{Loc: loc}
	if got, want := string(AppendPlainURL(nil, loc)), string(e.AppendXML(nil)); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	e.Extensions = []Element{alternates[0].Element(), alternates[1].Element()}
	got := "<url><loc>" + loc + "</loc>" + string(AppendLinks(nil, alternates)) + URLEnd
	if want := string(e.AppendXML(nil)); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}
