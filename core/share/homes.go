package share

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/share/redact"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

// anonymous stands for a user's name in a path that leaves.
const anonymous = "user"

var (
	// usualHome matches /home/ann, C:\Users\ann, and the forms of large sites such as /global/homes/a/ann.
	usualHome = lazy.Pattern(`^((?:[A-Za-z]:)?[/\\](?:[^/\\]+[/\\])*?(?:homes?\d*|[Uu]sers)[/\\](?:(?:[a-z]|\d+)[/\\])?([^./\\][^/\\]*))[/\\]`)
	pathPart  = lazy.Pattern(`[^/\\]+`)
)

// owners are the home folders and user names in the paths of some stacks.
type owners struct {
	// homes come with the sender's own first.
	homes []string
	// users are known from the homes, and named from a variable such as $USER.
	users, named map[string]bool
}

// namesNobody reports whether a home is the same everywhere, as /root is, or already has a stand-in for its user.
func namesNobody(home string) bool {
	parts := pathPart().FindAllString(home, -1)
	user := strings.TrimRight(parts[len(parts)-1], "_0123456789")
	return len(parts) < 2 || user == anonymous || user == redact.Mark
}

// withoutHomes renames the home folders and user names in the stacks' paths. A config's text is
// never changed, so it takes the first renaming under which every include still finds its file.
func (e Sender) withoutHomes(found owners, stacks []*stack.Stack, results []*view.View) []*stack.Stack {
	if len(found.homes)+len(found.named) == 0 {
		return stacks
	}
	plans := make([]*dialect.Plan, len(stacks))
	for i, s := range stacks {
		plans[i] = e.Plan(results[i].Dialect, s, s.FS())
	}
	for _, known := range []owners{found, {homes: found.homes}} {
		for _, home := range []string{"~", "/home/" + anonymous} {
			renamed, same := make([]*stack.Stack, len(stacks)), true
			for i, s := range stacks {
				renamed[i] = withPaths(results[i].Dialect, s, func(name string) string { return known.rename(name, home) })
				same = same && readsTheSame(e.Plan(results[i].Dialect, renamed[i], renamed[i].FS()), plans[i])
			}
			if same {
				for i, s := range stacks {
					known.renameInVariables(s.Sources, renamed[i])
				}
				return renamed
			}
		}
	}
	return stacks
}

// renameInVariables renames each variable's value that is the path of a source, since it only says where that is.
// It writes no `~`, which a tool would take for an ordinary character.
func (o owners) renameInVariables(sources []stack.Source, s *stack.Stack) {
	text := s.Files[stack.Environment]
	if text == nil {
		return
	}
	var pairs []string
	for _, source := range sources {
		pairs = append(pairs, "="+source.Value+"\n", "="+o.rename(source.Value, "/home/"+anonymous)+"\n")
	}
	s.SetText(stack.Environment, strings.NewReplacer(pairs...).Replace(*text))
}

func ownersOf(ownHome string, stacks []*stack.Stack, results []*view.View) owners {
	o := owners{users: map[string]bool{}, named: map[string]bool{}}
	addHome := func(home string) {
		home = stack.Clean(home)
		user := home[strings.LastIndexAny(home, `/\`)+1:]
		if user != home && user != "" && user != ".." && !slices.Contains(o.homes, home) {
			o.homes, o.users[user] = append(o.homes, home), true
		}
	}
	addHome(ownHome)
	for i, s := range stacks {
		// A stack from another machine tells of its home by where the tool looked.
		for _, source := range s.Sources {
			if home, _, found := strings.Cut(source.Value, "/.config/"); found && source.Optional && path.IsAbs(home) && o.homeOf(home) < 0 {
				addHome(home)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
			switch value := s.Vars[name]; strings.ToUpper(strings.TrimPrefix(name, "$")) {
			case "~", "HOME":
				addHome(value)
			case "USER", "LOGNAME", "USERNAME":
				if value != "" {
					o.named[value] = true
				}
			}
		}
		withPaths(results[i].Dialect, s, func(name string) string {
			if match := usualHome().FindStringSubmatch(name); match != nil && o.homeOf(name) < 0 {
				addHome(match[1])
			}
			return name
		})
	}
	return o
}

// homeOf returns the index of the home that a path lies in, or -1.
func (o owners) homeOf(name string) int {
	return slices.IndexFunc(o.homes, func(home string) bool {
		rest, inside := strings.CutPrefix(name, home)
		return inside && (rest == "" || rest[0] == '/' || rest[0] == '\\')
	})
}

// rename returns a path with stand-ins for its home and users. The first home becomes ownHome.
func (o owners) rename(written, ownHome string) string {
	name := stack.Clean(written)
	home, rest := "", name
	if i := o.homeOf(name); i == 0 {
		home, rest = ownHome, name[len(o.homes[i]):]
	} else if i > 0 {
		home, rest = "/home/"+anonymous+strconv.Itoa(i+1), name[len(o.homes[i]):]
	}
	// In a project's own folders, a part that equals a login name is likelier to be a plain word.
	isOutside := home != "" || path.IsAbs(name) || strings.HasPrefix(name, "../")
	renamed := home + pathPart().ReplaceAllStringFunc(rest, func(part string) string {
		if stem := strings.TrimSuffix(part, path.Ext(part)); o.named[stem] {
			return anonymous + path.Ext(part)
		} else if o.named[part] || isOutside && o.users[part] {
			return anonymous
		}
		return part
	})
	switch {
	case renamed == name:
		return written
	case strings.HasSuffix(written, "/"):
		return renamed + "/"
	}
	return renamed
}

// withPaths returns a copy of a stack in which every path outside the files' texts is changed.
func withPaths(d *dialect.Dialect, s *stack.Stack, change func(string) string) *stack.Stack {
	next := s.Clone()
	for i, source := range s.Sources {
		// A source may label its path, as in `user=DIR`.
		label := source.Value[:strings.IndexByte(source.Value, '=')+1]
		if strings.ContainsAny(label, `/\`) {
			label = ""
		}
		if d.RenamePaths != nil {
			next.Sources[i].Value = d.RenamePaths(source, change)
		} else if !source.IsSetting() {
			next.Sources[i].Value = label + change(source.Value[len(label):])
		}
	}
	clear(next.Files)
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		changed := change(name)
		next.Files[changed] = cmp.Or(s.Files[name], next.Files[changed])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		next.Vars[name] = change(s.Vars[name])
	}
	for _, names := range [][]string{next.Off, next.Masked, next.UTF16} {
		for i, name := range names {
			names[i] = change(name)
		}
	}
	for i, verdict := range next.Verdicts {
		next.Verdicts[i].File = change(verdict.File)
	}
	return next
}
