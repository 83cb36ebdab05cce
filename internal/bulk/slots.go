package bulk

import "unsafe"

// MakeSlots makes the empty slots of a hash table. It writes to each page of their memory, because
// new memory that is read before it is written costs two page faults instead of one.
func MakeSlots[T any](count int) []T {
	const pageSize = 4 << 10
	var empty T
	slots := make([]T, count)
	// The built-in clear cannot be interrupted, so the garbage collector would spin until it had ended.
	for i := 0; i < count; i += max(pageSize/int(unsafe.Sizeof(empty)), 1) {
		slots[i] = empty
	}
	return slots
}
