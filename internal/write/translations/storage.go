package translations

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/bulk"
)

// list gives its items ids that count from 1, so that 0 can mean none.
type list[ID ~uint32, T any] struct{ items bulk.List[T] }

func (l *list[ID, T]) add(item T) ID {
	l.items.Add(item)
	return l.last()
}

func (l *list[ID, T]) last() ID { return ID(l.items.Len()) }

func (l *list[ID, T]) at(id ID) *T { return l.items.At(int(id) - 1) }

const addressBlock = 1 << 18

// addresses keeps many texts in shared blocks, so that the garbage collector need not look at each one.
type addresses struct {
	blocks []string
	last   strings.Builder
}

type addressRef struct{ block, offset, size uint32 }

func (a *addresses) add(text string) addressRef {
	if a.blocks == nil || len(text) > a.last.Cap()-a.last.Len() {
		a.last.Reset()
		a.last.Grow(max(len(text), addressBlock))
		a.blocks = append(a.blocks, "")
	}
	ref := addressRef{uint32(len(a.blocks) - 1), uint32(a.last.Len()), uint32(len(text))}
	a.last.WriteString(text)
	a.blocks[ref.block] = a.last.String()
	return ref
}

func (a *addresses) at(ref addressRef) string { return a.blocks[ref.block][ref.offset:][:ref.size] }
