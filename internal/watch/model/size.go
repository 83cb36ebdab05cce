package model

import "time"

// Size is how much a file holds.
type Size struct {
	Entries int   `json:"entries"`
	Bytes   int64 `json:"bytes"`
}

// DaySizes has the sizes of a site's files, as last measured on one day.
type DaySizes struct {
	Day   int
	Files map[string]Size
}

// Day counts the days from 1970 to t, in UTC.
func Day(t time.Time) int { return int(t.Unix() / (24 * 60 * 60)) }
