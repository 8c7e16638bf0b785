package yaml

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/tree"
)

func largeFile() string {
	var text strings.Builder
	for section := range 2000 {
		fmt.Fprintf(&text, "section-%d:\n  # what it is for\n  limits:\n", section)
		for key := range 10 {
			fmt.Fprintf(&text, "    setting-%d: %s\n", key, []string{"128", "0.75", "true", "/scratch/some/path", `"30 GB"`}[key%5])
		}
	}
	return text.String()
}

// BenchmarkParse shows what Parse adds to yaml.v3, and what it costs to place an error at the very end.
func BenchmarkParse(b *testing.B) {
	text := largeFile()
	for name, run := range map[string]func(){
		"yaml.v3": func() { decode(text) },
		"prescan": func() { scanAhead(&tree.File{Text: text}, Core) },
		"whole":   func() { _, _ = Parse(&tree.File{Text: text}, Core) },
		"error":   func() { _, _ = Parse(&tree.File{Text: text + "   uneven: 1\n"}, Core) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				run()
			}
		})
	}
}
