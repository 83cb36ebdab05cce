package page

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// elementRole says whether an element belongs to a page's content. If an element
// seems to have several roles, the one declared later wins.
type elementRole uint8

const (
	ordinaryRole elementRole = iota
	// namedMenuRole and namedFurnitureRole go by a class or an id, which is only a hint.
	namedMenuRole
	namedFurnitureRole
	furnitureRole
	unseenRole
	mainRole
)

// roleOfTag treats a <header> as the site's banner, unless it is inside the content.
func roleOfTag(tag atom.Atom, inContent bool) elementRole {
	switch tag {
	case atom.Main:
		return mainRole
	case atom.Noscript, atom.Template, atom.Svg, atom.Iframe, atom.Noframes, atom.Dialog:
		return unseenRole
	case atom.Nav, atom.Footer, atom.Aside:
		return furnitureRole
	case atom.Header:
		if !inContent {
			return furnitureRole
		}
	default:
	}
	return ordinaryRole
}

func roleOfAttribute(key, value []byte, inContent bool) elementRole {
	switch string(key) {
	case "role":
		switch string(value) {
		case "main":
			return mainRole
		case "navigation", "banner", "contentinfo", "complementary", "search", "menu", "menubar", "dialog", "alert", "status":
			return furnitureRole
		}
	case "class", "id":
		role := ordinaryRole
		for name := range bytes.FieldsSeq(value) {
			role = max(role, roleOfName(name, inContent))
		}
		return role
	}
	return ordinaryRole
}

// roleOfName goes by the words of a class or an id, such as "site-footer" or "mainMenu".
func roleOfName(name []byte, inContent bool) elementRole {
	role := ordinaryRole
	var word []byte
	for i, c := range name {
		isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
		if isLetter {
			word = append(word, c|0x20)
		}
		endsWord := !isLetter || i+1 == len(name) || c >= 'a' && 'A' <= name[i+1] && name[i+1] <= 'Z'
		if !endsWord {
			continue
		}
		switch string(word) {
		case "has", "no", "with", "without", "tag", "category", "cat":
			// What follows describes the element, as in "has-sidebar" and "tag-cookies".
			return role
		case "footer", "colophon", "sidebar", "breadcrumb", "breadcrumbs", "related", "upsells", "consent":
			role = namedFurnitureRole
		case "header", "masthead", "topbar", "cabecera":
			if inContent {
				break
			}
			role = max(role, namedMenuRole)
		case "menu", "nav", "navbar", "navigation", "pagination", "pager":
			role = max(role, namedMenuRole)
		}
		word = word[:0]
	}
	return role
}

// hasNoEnd is true of the void elements, and of those whose end tag a minifier
// drops, so that it is not known where they end.
func hasNoEnd(tag atom.Atom) bool {
	switch tag {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Input, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr,
		atom.Html, atom.Head, atom.Body, atom.P, atom.Li, atom.Dt, atom.Dd, atom.Option, atom.Optgroup,
		atom.Colgroup, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th, atom.Rt, atom.Rp:
		return true
	default:
		return false
	}
}
