package stack

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// printedStart begins the one line that a dialect's command prints. A copy from a terminal may have the prompts around it.
const printedStart = `{"confblame": `

// printed is that line. It holds bare facts, so that the command stays short.
type printed struct {
	Dialect string `json:"confblame"`
	// Installed lists packages as NAME-VERSION. The first with the dialect's name is the tool.
	Installed []string
	// Places are where the tool looks, lowest first.
	Places []string
	// Files is as in Stack, but its paths need not be clean.
	Files map[string]*string
	Env   string
}

// IsPrinted reports whether a text holds the output of such a command.
func IsPrinted(text string) bool {
	return strings.HasPrefix(text, printedStart+`"`) || strings.Contains(text, "\n"+printedStart+`"`)
}

func parsePrinted(text string) (*Stack, error) {
	_, rest, _ := strings.Cut("\n"+text, "\n"+printedStart)
	line, _, _ := strings.Cut(rest, "\n")
	var p printed
	if json.Unmarshal([]byte(printedStart+line), &p) != nil {
		return nil, errors.New("the command's output was cut or broken into lines when it was copied; add `> stack.json` to the command, and use that file")
	} else if p.Places == nil {
		return nil, ErrNotStack
	}
	s := &Stack{Dialect: p.Dialect, Sources: Searched(p.Places), Files: map[string]*string{Environment: &p.Env}}
	for _, installed := range p.Installed {
		if version, isTool := strings.CutPrefix(installed, p.Dialect+"-"); isTool {
			s.ToolVersion = cmp.Or(s.ToolVersion, version)
		}
	}
	s.ToolVersion = cmp.Or(s.ToolVersion, Newest)
	for name, text := range p.Files {
		clean := Clean(name)
		if strings.HasSuffix(name, "/") {
			clean += "/"
		}
		s.Files[clean] = cmp.Or(text, s.Files[clean])
	}
	return s, nil
}

// Searched returns the sources of a tool that looks for config in some places, and then in the Environment.
// An empty place is passed over, and a repeated one counts where it comes last.
func Searched(places []string) (sources []Source) {
	seen := map[string]bool{"": true}
	for _, place := range slices.Backward(places) {
		if !seen[place] {
			sources, seen[place] = append(sources, Source{Kind: Config, Value: place, Optional: true}), true
		}
	}
	slices.Reverse(sources)
	return append(sources, Source{Kind: Env, Value: Environment})
}
