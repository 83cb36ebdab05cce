package watchtest

import (
	"reflect"
	"testing"
	"time"
)

// Must is for a step that a test relies on but does not test:
//
//	file := watchtest.Must(os.Open(name))(t)
//
// The test comes in a second call because Go allows no other argument beside a
// call that has two results. That second call makes the check, so it is needed
// even when the value is not. As with [Check], only the test's goroutine may make it.
func Must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Check ends the test if a step that gives no value has failed. It calls
// t.Fatal, so other goroutines than the test's own must use t.Error instead.
func Check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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
