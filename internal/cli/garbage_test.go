package cli

import (
	"runtime/debug"
	"testing"
)

func TestAUsersGOGCIsLeftAlone(t *testing.T) {
	const own = 123
	defer debug.SetGCPercent(debug.SetGCPercent(own))
	withGOGC := func(value string) *app {
		return &app{getenv: func(name string) string { return map[string]string{"GOGC": value}[name] }}
	}

	chosen := withGOGC("123")
	ballast := chosen.collectLater()
	chosen.collectSooner()
	if got := debug.SetGCPercent(own); got != own || ballast != nil {
		t.Errorf("with GOGC set, it became %d, with %d bytes of ballast", got, len(ballast))
	}

	withGOGC("").collectSooner()
	if got := debug.SetGCPercent(own); got >= 100 {
		t.Errorf("without GOGC, it stayed at %d", got)
	}
}
