// Package bulk keeps millions of small items in little memory and time.
package bulk

const blockSize = 1 << 12

// List grows a block at a time. Unlike a slice it is never copied, so it leaves no garbage. The zero value is empty.
type List[T any] struct {
	blocks []*[blockSize]T
	count  int
}

// Len counts the items.
func (l *List[T]) Len() int { return l.count }

// At is the item at a position, counted from 0. The pointer stays valid as the list grows.
func (l *List[T]) At(i int) *T { return &l.blocks[uint(i)/blockSize][uint(i)%blockSize] }

// Add appends an item, and returns its place in the list.
func (l *List[T]) Add(item T) *T {
	if l.count%blockSize == 0 {
		l.blocks = append(l.blocks, new([blockSize]T))
	}
	added := l.At(l.count)
	*added = item
	l.count++
	return added
}
