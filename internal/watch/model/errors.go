package model

import "errors"

var (
	// ErrNotFound says that no site, run or alert has the id.
	ErrNotFound = errors.New("not found")
	// ErrAlreadyWatched says that a site with the same address is watched already.
	ErrAlreadyWatched = errors.New("the site is watched already")
	// ErrEarlierRunUnfinished says that a run must wait for an earlier one of the same site.
	ErrEarlierRunUnfinished = errors.New("an earlier run of the site is unfinished")
)
