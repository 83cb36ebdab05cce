package fetched

import "slices"

// ChainEnd says why a chain of redirects is not followed further.
type ChainEnd uint8

// The ways in which a chain ends.
const (
	// ChainEnds means that the last address does not redirect.
	ChainEnds ChainEnd = iota
	// ChainLoops means that the last address appears earlier in the chain too.
	ChainLoops
	// ChainTooLong means that the last address still redirects, and the limit has been reached.
	ChainTooLong
)

// FollowChain appends to chain the start and each address that its redirects lead to, up to
// maxRedirects of them. The function next reports false for an address that does not redirect.
// The chain must be empty: a caller passes one only to use its memory again.
func FollowChain[Address comparable](chain []Address, start Address, maxRedirects int, next func(Address) (Address, bool)) ([]Address, ChainEnd) {
	chain = append(chain, start)
	for {
		address, redirects := next(chain[len(chain)-1])
		switch {
		case !redirects:
			return chain, ChainEnds
		case slices.Contains(chain, address):
			return append(chain, address), ChainLoops
		case len(chain) > maxRedirects:
			return chain, ChainTooLong
		}
		chain = append(chain, address)
	}
}
