package date

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

func TestParseW3C(t *testing.T) {
	for s, want := range map[string]Value{
		"2024":                          {1704067200, Year},
		"2024-03":                       {1709251200, Month},
		"2024-02-29":                    {1709164800, Day},
		"2024-03-05T14:20+01:00":        {1709644800, Minute},
		"2024-03-05T14:20:00Z":          {1709648400, Second},
		"2024-03-05T14:20:00.123-05:00": {1709666400, Second},
		"0001-01-01T00:00:00Z":          {time.Time{}.Unix(), Second},
	} {
		if got, problem := ParseW3C(s); got != want || problem != None {
			t.Errorf("ParseW3C(%q) = %v, %v; want %v", s, got, problem, want)
		}
	}
	expectProblems(t, ParseW3C, map[Problem][]string{
		NoZone:     {"2024-03-05T14:20:00", "2024-03-05T14:20", "2024-03-05T14:20:00.5"},
		SpaceForT:  {"2024-03-05 14:20:00", "2024-03-05 14:20:00+02:00"},
		ZoneFormat: {"2024-03-05T14:20:00+0200", "2024-03-05T14:20:00+02", "2024-03-05T14:20:00z", "2024-03-05T14:20:00 UTC"},
		Unreal:     {"2023-02-29", "1900-02-29", "2024-13", "2024-04-31", "2024-03-05T24:00:00Z", "2024-03-05T10:00:60Z", "2023-02-29 10:00:00"},
		Zero:       {"0000-00-00", "0000-00-00 00:00:00", "-0001-11-30T00:00:00+00:00"},
		Timestamp:  {"1709648400", "1709648400000"},
		OtherFormat: {
			"", "05/03/2024", "2024-3-5", "20240305", "2024-03-05Z", "2024-03-05T", "2024-03-05t14:20:00Z", "2024-03-05T14:20:00.Z", "2024-03-",
		},
	})
}

func TestParseRFC822(t *testing.T) {
	for _, s := range []string{
		"Tue, 05 Mar 2024 14:20:00 GMT", "5 Mar 24 14:20 UT", "tue,5 MAR 2024 15:20:00 +0100",
		"Tue, 05 Mar 2024 09:20:00 EST", "Tue,  5 Mar 2024 07:20:00 PDT", "05 Mar 2024 14:20:00 +0000 (UTC)",
	} {
		if got, problem := ParseRFC822(s); got.Unix != 1709648400 || problem != None {
			t.Errorf("ParseRFC822(%q) = %v, %v", s, got, problem)
		}
	}
	expectProblems(t, ParseRFC822, map[Problem][]string{
		NoZone:      {"05 Mar 24 14:20:00"},
		ZoneFormat:  {"05 Mar 2024 14:20:00 +01:00", "05 Mar 2024 14:20:00 CET"},
		Unreal:      {"30 Feb 2024 14:20:00 GMT"},
		Timestamp:   {"1709648400"},
		OtherFormat: {"", "ayer", "mié, 06 Mar 2024 14:20:00 GMT", "05 Ene 2024 14:20:00 GMT", "05 Mar 2024", "2024-03-05T14:20:00Z"},
	})
}

func expectProblems(t *testing.T, parse func(string) (Value, Problem), cases map[Problem][]string) {
	t.Helper()
	for want, texts := range cases {
		for _, s := range texts {
			if _, got := parse(s); got != want {
				t.Errorf("%q has problem %d, want %d", s, got, want)
			}
		}
	}
}

func TestStrictReadingAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() {
		ParseW3C("2024-03-05T14:20:00.123-05:00")
		ParseRFC822("Tue, 05 Mar 2024 09:20:00 EST")
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestRead(t *testing.T) {
	for want, texts := range map[string][]string{
		"2024-03-25": {
			" 2024-03-25 ", "2024-3-25", "2024/03/25", "2024.03.25", "20240325", "20240325142000", "2024-03-25Z", "2024-03-25-05:00",
			"25/03/2024", "3/25/2024", "25.3.24", "25-03-2024", "03-25-24", "25/03/2024 14:20", "25/03/2024 14.20", "3/25/24 2:20\u202fPM",
			"2024-03-25 14:20:00", "2024-03-25T14:20:00.5", "25-Mar-24", "25MAR2024", "March 25th, 2024", "Monday, March 25, 2024 at 2:20 pm",
			"25 de marzo de 2024", "lunes, 25 de Marzo del 2024 a las 14:20 h", "25 mar. 2024, 2:20 p. m.", "Mon Mar 25 14:20:00 2024",
			"Mon, 25 Mar 2024 14:20:00 IST", "2024-Mar-25",
		},
		"2024-04-02": {"mar, 2 abr 2024", "martes 2 de abril de 2024"},
		"2024-05-05": {"05/05/2024"},
		"2024-03":    {"2024-03"},
		"2024-03-05T14:20:00+02:00": {
			"2024-03-05T14:20+02:00", "2024-03-05T14:20:00+0200", "2024-03-05 14:20:00+02", "20240305T142000+0200", "2024-03-05 14:20:00 +0200 EET",
			"mer, 05 mar 2024 14:20:00 +0200", "Tue Mar 05 2024 14:20:00 GMT+0200 (Eastern European Time)", "Tue Mar 5 14:20:00 2024 +0200",
			"5 March 2024 2:20 PM CEST", "2024-03-05T14:20:00+02:00[Europe/Athens]",
		},
		"2024-03-05T14:20:00Z":      {"1709648400", "1709648400123", "2024-03-05t14:20:00z", "2024-03-05 14:20:00 UTC"},
		"2024-03-05T00:20:00-05:00": {"Tue, 5 Mar 2024 12:20 am EST"},
		"2024-03-05T14:20:00.25Z":   {"2024-03-05 14:20:00,25Z"},
	} {
		for _, s := range texts {
			if got, problem := Read(s, UnknownOrder); got != want {
				t.Errorf("Read(%q) = %q, problem %d; want %q", s, got, problem, want)
			}
		}
	}
	for want, texts := range map[Problem][]string{
		Ambiguous:   {"05/03/2024", "5.3.24", "24-03-05", "05/03/2024 10:00:00 +0100"},
		Unreal:      {"2023-02-29", "31/04/2024", "25/25/2024", "2024-25-03", "30 de febrero de 2024", "2024-03-05 25:00:00"},
		Zero:        {"0000-00-00 00:00:00"},
		OtherFormat: {"", "ayer", "45356", "marzo de 2024", "25/03", "25/03/202", "1 2 3 4", "before 25/03/2024", "25032024", "1 May - 3 June 2024"},
	} {
		for _, s := range texts {
			if got, problem := Read(s, UnknownOrder); problem != want {
				t.Errorf("Read(%q) = %q, problem %d; want problem %d", s, got, problem, want)
			}
		}
	}
}

func TestAColumnSettlesTheOrder(t *testing.T) {
	for column, want := range map[string]string{
		"05/03/2024 2024-01-30 25/03/2024": "2024-03-05",
		"05/03/2024 3/25/2024 nonsense":    "2024-05-03",
		"05/03/2024 2024/01/30":            "",
		"05/03/2024 25/03/2024 3/25/2024":  "",
	} {
		var evidence Evidence
		for value := range strings.FieldsSeq(column) {
			evidence.Add(value)
		}
		if got, _ := Mend("05/03/2024", evidence.Order()); got != want {
			t.Errorf("in %q it is %q, want %q", column, got, want)
		}
	}
	if got, ok := Mend("3/25/2024", DayFirst); ok {
		t.Errorf("a date against the given order was read as %q", got)
	}
}

func TestAgreesWithPackageTime(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", rapid.IntRange(-48, 56).Draw(t, "quarters")*15*60)
		instant := time.Unix(rapid.Int64Range(-6e10, 2e11).Draw(t, "unix"), 0).In(zone)
		w3c, rfc822 := instant.Format(time.RFC3339), instant.Format(time.RFC1123Z)
		if got, _ := ParseW3C(w3c); got.Unix != instant.Unix() {
			t.Fatalf("%s is %d, want %d", w3c, got.Unix, instant.Unix())
		}
		if got, _ := ParseRFC822(rfc822); got.Unix != instant.Unix() {
			t.Fatalf("%s is %d, want %d", rfc822, got.Unix, instant.Unix())
		}
		if got, _ := Mend(rfc822, UnknownOrder); got != w3c {
			t.Fatalf("%s became %s, want %s", rfc822, got, w3c)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"2024-03-05T14:20:00.1+02:00", "Tue, 05 Mar 24 09:20 EST", "25 de marzo de 2024 2:20 p. m.", "5/3/24", "1709648400"} {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, s string, order uint8) {
		ParseRFC822(s)
		mended, ok := Mend(s, Order(order%3))
		if !ok {
			return
		}
		if _, problem := ParseW3C(mended); problem != None {
			t.Fatalf("%q became %q, which has problem %d", s, mended, problem)
		}
		if again, _ := Mend(mended, UnknownOrder); again != mended {
			t.Fatalf("%q became %q and then %q", s, mended, again)
		}
	})
}

func BenchmarkParseW3C(b *testing.B) {
	for b.Loop() {
		ParseW3C("2024-03-05T14:20:00+02:00")
	}
}
