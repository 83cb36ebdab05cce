package robots

import "strings"

// node is a place in a tree of patterns. A shop's robots.txt may have thousands of rules with
// wildcards. With the tree, a URL is compared only with the rules that begin as it does.
type node struct {
	// label is the text that leads here from the parent.
	label string
	// initials has the first byte of each child's label.
	initials []byte
	children []*node
	// afterWildcard is the tree of what may follow a `*` here. Its own label is empty.
	afterWildcard *node
	// anywhere is the best rule that ends here, and atEnd is the best that ends here with `$`.
	anywhere, atEnd *rule
}

func (n *node) add(r *rule) {
	last := len(r.parts) - 1
	n = n.descend(r.parts[0])
	for i := 1; i <= last; i++ {
		if r.parts[i] == "" && i < last {
			continue
		}
		if n.afterWildcard == nil {
			n.afterWildcard = new(node)
		}
		n = n.afterWildcard.descend(r.parts[i])
	}
	if r.toEnd {
		n.atEnd = better(n.atEnd, r)
	} else {
		n.anywhere = better(n.anywhere, r)
	}
}

// descend returns the node that text leads to, and makes it if need be.
func (n *node) descend(text string) *node {
	for text != "" {
		child := n.child(text[0])
		if child == nil {
			child = &node{label: text}
			n.adopt(child)
		}
		shared := 0
		for shared < min(len(text), len(child.label)) && text[shared] == child.label[shared] {
			shared++
		}
		if shared < len(child.label) {
			rest := *child
			rest.label = child.label[shared:]
			*child = node{label: child.label[:shared]}
			child.adopt(&rest)
		}
		n, text = child, text[shared:]
	}
	return n
}

func (n *node) adopt(child *node) {
	n.initials = append(n.initials, child.label[0])
	n.children = append(n.children, child)
}

func (n *node) child(initial byte) *node {
	for i, known := range n.initials {
		if known == initial {
			return n.children[i]
		}
	}
	return nil
}

// matcher finds the rule that decides one URL.
type matcher struct {
	uri  string
	best *rule
}

// follow walks down the tree from n, matching the URL from the index start. If n comes
// after a wildcard, from is the index at which the wildcard began.
func (m *matcher) follow(n *node, from, start int) {
	for end := start; n != nil && strings.HasPrefix(m.uri[end:], n.label); n = n.child(m.uri[end]) {
		end += len(n.label)
		m.best = better(m.best, n.anywhere)
		// Only the first match of a part is followed past the next wildcard. It leaves the
		// most text for the rest, so a later match could add nothing.
		if n.afterWildcard != nil && strings.Index(m.uri[from:], m.uri[start:end]) == start-from {
			m.search(n.afterWildcard, end)
		}
		if end == len(m.uri) {
			m.best = better(m.best, n.atEnd)
			return
		}
	}
}

// search tries what follows a wildcard at each place from the given one on.
func (m *matcher) search(n *node, from int) {
	m.best = better(better(m.best, n.anywhere), n.atEnd)
	for start := from; start < len(m.uri); start++ {
		if child := n.child(m.uri[start]); child != nil {
			m.follow(child, from, start)
		}
	}
}
