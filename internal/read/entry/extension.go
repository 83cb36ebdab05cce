package entry

// Alternate is a version of a page for another language or region.
type Alternate struct{ Hreflang, Href string }

// Images are the addresses of the entry's images.
func (e Entry) Images() []string {
	var images []string
	for _, element := range e.Extensions {
		if loc := element.imageLoc(); loc != "" {
			images = append(images, loc)
		}
	}
	return images
}

// Alternates are the entry's hreflang links.
func (e Entry) Alternates() []Alternate {
	var alternates []Alternate
	for _, element := range e.Extensions {
		if element.IsAlternate() {
			alternates = append(alternates, Alternate{element.Attr("hreflang"), element.Attr("href")})
		}
	}
	return alternates
}

// Image makes the tag for one image.
func Image(loc string) Element {
	return Element{Space: ImageSpace, Name: "image", Children: []Element{{Space: ImageSpace, Name: "loc", Text: loc}}}
}

// Element makes the tag for the alternate.
func (a Alternate) Element() Element {
	return Element{Space: XHTMLSpace, Name: "link", Attrs: []Attr{
		{Name: "rel", Value: "alternate"}, {Name: "hreflang", Value: a.Hreflang}, {Name: "href", Value: a.Href},
	}}
}

// Is reports whether the element has the given namespace and local name.
func (e Element) Is(space, name string) bool { return e.Name == name && e.Space == space }

// IsAlternate reports whether the element is an hreflang link.
func (e Element) IsAlternate() bool { return e.Is(XHTMLSpace, "link") && e.Attr("hreflang") != "" }

// Child is the first child of that name in the element's own namespace, or the zero Element.
func (e Element) Child(name string) Element {
	for _, child := range e.Children {
		if child.Is(e.Space, name) {
			return child
		}
	}
	return Element{}
}

func (e Element) imageLoc() string {
	if !e.Is(ImageSpace, "image") {
		return ""
	}
	return e.Child("loc").Text
}
