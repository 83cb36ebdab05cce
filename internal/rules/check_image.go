package rules

import (
	"github.com/sitemapctl/sitemapctl/internal/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func (c *checker) checkImage(index int) {
	image := &c.entry.Tags[index]
	if !c.isRoot(ImageInvalid, image) {
		return
	}
	c.images++
	if c.images == entry.MaxImages+1 {
		c.flagTag(ImageInvalid, "too-many", image)
	}
	var loc *parse.Tag
	for _, tag := range c.within(index) {
		switch tag.Name.Local {
		case "loc":
			if loc != nil {
				c.flagRepeatedField(ImageInvalid, tag)
			}
			loc = tag
		case "caption", "geo_location", "title", "license":
			c.flagRetired(tag)
		default:
			c.flagUnknownField(ImageInvalid, tag, []string{"loc"})
		}
	}
	switch {
	case loc == nil:
		c.flagMissingField(ImageInvalid, "loc", image)
	case loc.Text == "":
		c.flagFieldValue(ImageInvalid, "empty", loc)
	case c.imageURLs.Judge(loc.Text) != weburl.None:
		c.flagFieldValue(ImageInvalid, "url", loc)
	}
}
