// Package model has the plain types that the packages of the watch service share.
//
// The types with JSON tags, and the values of the named string and number types, are stored
// in the database and read by every later release. A field or value may be
// added, but a stored name must never change or take another meaning.
//
// "Format 1" is the database of the first release, which compared whole runs and had no incidents.
// Its data is still read, so some fields exist only for it.
package model
