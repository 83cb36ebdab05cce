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
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited a minute for %s", what)
		}
	}
}
