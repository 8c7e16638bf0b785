// Package lazy keeps work that few runs need out of a program's start.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern returns a regular expression that is compiled on first use.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
