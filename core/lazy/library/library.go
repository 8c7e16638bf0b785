// Package library names the libraries whose start is slow, and that few runs need.
package library

// Call each before using its library. It does nothing unless the program imports package postpone.
var (
	StartJSONSchema = func() {}
	StartSemver     = func() {}
)
