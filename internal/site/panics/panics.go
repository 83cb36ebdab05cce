// Package panics carries a panic from the goroutine that met it to the one that
// waits for its work. A caller can recover only on its own goroutine, so without
// this one bad file would end a whole service.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Panic is a recovered panic, with the stack at which it began.
type Panic struct {
	value string
	stack []byte
}

// Catch calls work, and returns its panic, or nil.
func Catch(work func()) (caught *Panic) {
	defer func() {
		if value := recover(); value != nil {
			caught = &Panic{fmt.Sprint(value), debug.Stack()}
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
func (p *Panic) String() string { return p.value + "\n\n" + string(p.stack) }
