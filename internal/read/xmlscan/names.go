package xmlscan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The namespaces that XML reserves.
const (
	XMLSpace   = "http://www.w3.org/XML/1998/namespace"
	xmlnsSpace = "http://www.w3.org/2000/xmlns/"
)

// Name is the name of an element or attribute. Equal names usually share one Name.
type Name struct {
	Raw, Prefix, Local string
	Space              string
	// Unbound says that Prefix has no declaration.
	Unbound bool
	// Malformed says that it breaks the rules of namespaces, as a:b:c does.
	Malformed bool
	// Mark is for the caller, who can note there what the name means.
	Mark uint8

	scope uint64 // the namespaces.scope in which Space was looked up
}

// namespaces resolves names, and remembers them.
type namespaces struct {
	bindings   []binding
	bound      map[string]string
	scope      uint64 // changes whenever bound does
	elements   map[string]*Name
	attributes map[string]*Name
}

// binding is a declaration in scope, with what it hides.
type binding struct {
	prefix, space, hidden string
}

// The bounds on remembered names.
const maxRemembered, maxRememberedLength = 2048, 128

func (n *namespaces) bind(prefix, space string) {
	if n.bound == nil {
		n.bound = map[string]string{}
	}
	n.bindings = append(n.bindings, binding{prefix, space, n.bound[prefix]})
	n.bound[prefix] = space
	n.scope++
}

// unbindTo undoes all but the first count bindings.
func (n *namespaces) unbindTo(count int) {
	for _, b := range slices.Backward(n.bindings[count:]) {
		n.bound[b.prefix] = b.hidden
		if b.hidden == "" {
			delete(n.bound, b.prefix)
		}
		n.scope++
	}
	n.bindings = n.bindings[:count]
}

func (n *namespaces) elementName(raw string) *Name { return n.resolve(&n.elements, raw, true) }

func (n *namespaces) attrName(raw string) *Name { return n.resolve(&n.attributes, raw, false) }

func (n *namespaces) resolve(known *map[string]*Name, raw string, hasDefault bool) *Name {
	old := (*known)[raw]
	if old != nil && old.scope == n.scope {
		return old
	}
	name := splitName(raw)
	switch {
	case name.Prefix == "xml":
		name.Space = XMLSpace
	case name.Prefix == "xmlns" && !hasDefault:
		name.Space = xmlnsSpace
	case name.Prefix != "" || hasDefault:
		name.Space = n.bound[name.Prefix]
		name.Unbound = name.Space == "" && name.Prefix != ""
	}
	if old != nil && old.Space == name.Space {
		old.scope = n.scope
		return old
	}
	kept := splitName(strings.Clone(raw))
	kept.Space, kept.Unbound, kept.scope = name.Space, name.Unbound, n.scope
	if *known == nil {
		*known = map[string]*Name{}
	}
	if old != nil || len(*known) < maxRemembered && len(raw) <= maxRememberedLength {
		(*known)[kept.Raw] = &kept
	}
	return &kept
}

func splitName(raw string) Name {
	prefix, local, found := strings.Cut(raw, ":")
	if !found {
		return Name{Raw: raw, Local: raw}
	}
	first, _ := utf8.DecodeRuneInString(local)
	if prefix == "" || local == "" || strings.Contains(local, ":") || !isNameStart(first) {
		return Name{Raw: raw, Local: raw, Malformed: true}
	}
	return Name{Raw: raw, Prefix: prefix, Local: local}
}

// declare binds the namespace if the attribute is a declaration, and reports whether it is.
func (s *Scanner) declare(attr *rawAttr) bool {
	name := splitName(attr.name)
	if name.Raw != "xmlns" && name.Prefix != "xmlns" {
		return false
	}
	prefix, space := "", attr.Value
	if name.Prefix != "" {
		prefix = name.Local
	}
	switch {
	case len(s.bindings) >= MaxAttrs:
		s.stop(AttrLimit, attr.nameSpan)
	case len(space) > MaxName:
		s.stop(NameLimit, attr.Span)
	case prefix == "xmlns" || space == xmlnsSpace || (prefix == "xml") != (space == XMLSpace) || prefix != "" && space == "":
		s.fault(BadNamespaceSyntax, attr.nameSpan, attr.name)
	default:
		attr.Name = s.attrName(attr.name)
		s.bind(attr.Name.Raw[len(attr.name)-len(prefix):], strings.Clone(space))
		s.Declared = append(s.Declared, attr.Attr)
	}
	return true
}

// checkName reports a name that breaks the rules of namespaces.
func (s *Scanner) checkName(name *Name, span Span) {
	switch {
	case name.Malformed:
		s.fault(BadName, span, name.Raw)
	case name.Unbound:
		span.Length = uint32(len(name.Prefix))
		s.fault(UnboundPrefix, span, name.Prefix)
	}
}
