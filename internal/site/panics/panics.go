// Package panics catches a panic, to log it or to carry it to the goroutine that
// waits for the work. A caller can recover only on its own goroutine, so without
// this one bad file would end a whole service.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Panic is a recovered panic, with the stack at which it began.
type Panic struct {
	Value string
	Stack string
}

// Catch calls work, and returns its panic, or nil.
func Catch(work func()) (caught *Panic) {
	defer func() {
		if value := recover(); value != nil {
			caught = &Panic{fmt.Sprint(value), string(debug.Stack())}
		}
	}()
	work()
	return nil
}

// Raise panics again on the calling goroutine, unless p is nil.
func (p *Panic) Raise() {
	if p != nil {
		panic(p)
	}
}

// String is what the runtime prints if nobody recovers.
func (p *Panic) String() string { return p.Value + "\n\n" + p.Stack }
