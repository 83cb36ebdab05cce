package watchtest

import (
	"reflect"
	"testing"
	"time"
)

// Must is for a step that a test relies on, and does not test.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check is Must for a step that gives no value.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Same fails the test unless got and want are deeply equal.
func Same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Until waits for something that happens in the background.
func Until(t *testing.T, what string, happened func() bool) {
	t.Helper()
	// It asks ever less often, so as not to slow what it waits for.
	for began := time.Now(); !happened(); time.Sleep(10*time.Millisecond + time.Since(began)/8) {
		if time.Since(began) > 2*time.Minute {
			t.Fatalf("waited two minutes for %s", what)
		}
	}
}
