package fetched

import (
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// Relations are a file's ties to the other files of a walk. They are known only
// when the walk has ended, because a later index may list an earlier file.
type Relations struct {
	// InIndex says that some index lists the file.
	InIndex bool
	// Series is nil unless the file is a shard.
	Series *Series
	// Children are the entries of an index that have a usable address.
	Children []Child
	// Skipped counts the entries of an index that led to no file. An entry
	// whose file was asked for and failed is not among them.
	Skipped int
	// FirstSkipped is the place of the first of them.
	FirstSkipped xmlscan.Span
	// OverLimit is the limit that kept some children from being read, or nil.
	OverLimit *Trouble
}

// Series is the children of one index whose addresses differ only in digits. They are the shards
// of one list. Files whose names differ only in a year are not a series.
type Series struct {
	// Size is how many shards there are.
	Size int
}

// Child is an address in an index.
type Child struct {
	URL weburl.URL
	// Entry counts from 1.
	Entry int
	Span  xmlscan.Span
	// Mended says that the index has the address in an invalid form, so URL is only a guess at what was meant.
	Mended  bool
	LeadsTo Destination
}

// Destination is what a child turned out to be.
type Destination uint8

// The destinations.
const (
	// NotFollowed is a child that the walk did not ask for.
	NotFollowed Destination = iota
	// AbsentFile is a child of a local index that is not on disk.
	AbsentFile
	// SameIndex is the index that lists the child.
	SameIndex
	OtherIndex
	// OtherFile is any file but an index, whether or not it could be read.
	OtherFile
)
