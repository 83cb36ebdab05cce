package findings

// TrueFirst compares two findings by a trait, putting the one that has it first.
func TrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
