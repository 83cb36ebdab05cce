package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func (c *extensionCheck) checkImage(index int) {
	image := &c.entry.Tags[index]
	if !c.isRoot(catalogue.ImageInvalid, image) {
		return
	}
	c.images++
	if c.images == entry.MaxImages+1 {
		c.flagTag(catalogue.ImageInvalid, "too-many", image)
	}
	var loc *parse.Tag
	for _, tag := range c.within(index) {
		switch tag.Name.Local {
		case "loc":
			if loc != nil {
				c.flagRepeatedField(catalogue.ImageInvalid, tag)
			}
			loc = tag
		case "caption", "geo_location", "title", "license":
			c.flagRetired(tag)
		default:
			c.flagUnknownField(catalogue.ImageInvalid, tag, []string{"loc"})
		}
	}
	switch {
	case loc == nil:
		c.flagMissingField(catalogue.ImageInvalid, "loc", image)
	case loc.Text == "":
		c.flagFieldValue(catalogue.ImageInvalid, "empty", loc)
	case c.imageURLs.Judge(loc.Text) != weburl.None:
		c.flagFieldValue(catalogue.ImageInvalid, "url", loc)
	}
}
