package schema

import (
	"fmt"
	"regexp"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// patternTime is how long a pattern that needs backtracking may take for one value.
// The library's clock is a goroutine, so WebAssembly needs the Makefile's WASM_FLAGS for it to tick.
const patternTime = 300 * time.Millisecond

// patternCompiler returns a compiler of ECMAScript patterns that compiles each text once.
// It leaves to RE2 what RE2 can read, as that takes linear time.
func patternCompiler() jsonschema.RegexpEngine {
	compiled := map[string]jsonschema.Regexp{}
	return func(source string) (jsonschema.Regexp, error) {
		if pattern, known := compiled[source]; known {
			return pattern, nil
		}
		if linear, err := regexp.Compile(source); err == nil {
			compiled[source] = linear
			return linear, nil
		}
		pattern, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
		if err != nil {
			return nil, err
		}
		pattern.MatchTimeout = patternTime
		compiled[source] = backtracking{pattern}
		return compiled[source], nil
	}
}

type backtracking struct{ *regexp2.Regexp }

// MatchString implements jsonschema.Regexp.
func (b backtracking) MatchString(text string) bool {
	for start := time.Now(); time.Since(start) < patternTime; {
		// The library's clock may be stale at first, and then it gives up too early.
		if matches, err := b.Regexp.MatchString(text); err == nil {
			return matches
		}
	}
	panic(overLimit(fmt.Sprintf("the pattern `%s` is past the limit of %v for one value", b, patternTime)))
}
