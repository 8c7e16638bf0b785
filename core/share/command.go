package share

import (
	"strings"

	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
)

// longestArgument stays well below what any system takes as one argument.
const longestArgument = 8000

// command returns the shell line that gives a link's result. It carries the stack itself,
// since a layer may have been edited or pasted, and the reader has none of the files.
func command(link stack.Link, url string) string {
	verb := "blame"
	if link.Baseline != nil {
		verb = "diff"
	} else if link.Key != "" && !strings.HasPrefix(link.Key, "-") {
		verb = "explain " + report.ShellWord(link.Key)
	}
	// The stacks are already packed in the URL, before the parts that choose a view.
	fragment := strings.TrimSuffix(url[strings.IndexByte(url, '#'):], "&"+(&stack.Link{Key: link.Key, Tab: link.Tab}).Fragment())
	if len(fragment) > longestArgument {
		return "confblame " + verb + " --stack - <<'END'\n" + fragment + "\nEND"
	}
	return "confblame " + verb + " --stack " + report.ShellWord(fragment)
}
