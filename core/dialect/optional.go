package dialect

import (
	"errors"
	"io/fs"
	"syscall"

	"github.com/confblame/confblame/core/check"
)

// Absent is why a place where the tool looks of its own accord takes no part.
const Absent = "Nothing is there."

// addIfAbsent lists an optional source that does not exist, and reports whether it was one.
func (p *Plan) addIfAbsent(layer Layer) bool {
	if layer.Member || !p.Stack.Sources[layer.Source].Optional {
		return false
	}
	if _, err := p.Files.Stat(layer.Name); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return false
	}
	layer.Skipped = Absent
	p.Add(layer)
	return true
}

// passOverUnreadable turns the errors from the first-th problem on into warnings, where they
// are about a file that the user may not read. The result without it is the tool's own.
func (p *Plan) passOverUnreadable(first int) {
	for i := first; i < len(p.Problems); i++ {
		if problem := p.Problems[i]; problem.Code == check.MissingSource {
			p.Problems[i] = FileProblem(problem.File.Name, check.Warning, check.SkippedFile, "`"+problem.File.Name+"` cannot be read",
				"It is passed over without a word, so nothing in it applies for this user. Check its permissions, and those of its folders.")
		}
	}
}
