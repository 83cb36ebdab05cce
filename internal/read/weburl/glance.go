package weburl

// sighting is what a glance at a text could not rule out. It may be too much, and is never too little.
type sighting uint8

const (
	// rareByte is any byte but a letter, a digit or one of `-./_`.
	rareByte sighting = 1 << iota
	// rareSegment is a slash that is followed by a slash, a dot or the "u" of "undefined".
	rareSegment
)

// glanceSize is the length of the shortest text in which a glance can rule anything out.
const glanceSize = 17
