package dialect

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

var configExtensions = []string{".yaml", ".yml", ".json"}

// ReadsConfig reports whether a config folder gives the file of this name. As
// in Python, leading dots start no extension.
func ReadsConfig(name string) bool {
	return slices.Contains(configExtensions, strings.ToLower(path.Ext(strings.TrimLeft(name, "."))))
}

// AddConfig appends what a config source names: a file, a template, or a folder's
// files in code point order. A path that is listed twice counts at its higher rank.
func (p *Plan) AddConfig(source int, format *Format) {
	if p.isRepeatedAbove(source) {
		return
	}
	layer := Layer{Layer: api.Layer{Name: p.Stack.Sources[source].Value, Source: source}, Format: format}
	if p.addIfAbsent(layer) {
		return
	}
	if p.Stack.Sources[source].Optional {
		defer p.passOverUnreadable(len(p.Problems))
	}
	if !p.IsFolder(layer.Name) {
		p.AddFileOrTemplate(layer)
		return
	}
	entries := p.List(layer)
	folder := layer.Name
	layer.Member, layer.Fixed = true, "A folder's files are read in the order of their names."
	for _, entry := range entries {
		layer.Name, layer.Skipped = Join(folder, entry.Name), ""
		switch {
		case entry.Folder:
			if p.holdsConfig(layer.Name) {
				layer.Skipped = "Sub-folders are not read."
				p.Add(layer)
			}
		case ReadsConfig(entry.Name):
			p.AddFile(layer)
		default:
			layer.Skipped = "Only .yaml, .yml and .json files are read from a folder."
			p.Add(layer)
			if meant := meantConfigName(entry.Name); meant != "" && !p.IsOff(layer) {
				p.Report(skippedConfig(layer.Name, meant, entries))
			}
		}
	}
	if !p.Stack.Sources[source].Off {
		p.reportWrongDepth(folder, entries)
	}
}

func isConfigFile(entry stack.Entry) bool { return !entry.Folder && ReadsConfig(entry.Name) }

func (p *Plan) holdsConfig(folder string) bool {
	inside, err := p.Files.List(folder)
	return err == nil && slices.ContainsFunc(inside, isConfigFile)
}

// reportWrongDepth warns of a folder whose configs all lie deeper, which would otherwise pass as free of problems.
func (p *Plan) reportWrongDepth(folder string, entries []stack.Entry) {
	if slices.ContainsFunc(entries, isConfigFile) {
		return
	}
	for _, entry := range entries {
		if below := Join(folder, entry.Name); entry.Folder && p.holdsConfig(below) {
			problem := FileProblem(folder, check.Warning, check.SkippedFile, "Nothing in `"+folder+"` is read",
				"It has no config file of its own, and sub-folders such as `"+below+"` are not read. Name that one"+p.otherReadings()+".")
			problem.Suggestion = below
			p.Report(problem)
			return
		}
	}
}

// otherReadings names the flags for which a folder may have been meant.
func (p *Plan) otherReadings() string {
	if len(p.FolderFlags) == 0 {
		return ""
	}
	return ", or give this one to " + check.CodeSeries(p.FolderFlags, "or")
}

func (p *Plan) isRepeatedAbove(source int) bool {
	this := p.Stack.Sources[source]
	return !this.Off && slices.ContainsFunc(p.Stack.Sources[source+1:], func(above stack.Source) bool {
		return above.Kind == this.Kind && !above.Off && stack.Clean(above.Value) == stack.Clean(this.Value)
	})
}

// meantConfigName returns the name under which a skipped file was probably meant
// to be read. A file put aside on purpose, as with .bak or .disabled, has none.
func meantConfigName(name string) string {
	extension := strings.ToLower(path.Ext(name))
	stem := name[:len(name)-len(path.Ext(name))]
	switch {
	case ReadsConfig(strings.TrimSpace(name)):
		return strings.TrimSpace(name)
	case extension == ".txt" && ReadsConfig(stem):
		return stem
	case stem != "" && len(extension) > 4 && check.Distance(extension, ".yaml", 1) <= 1, extension == ".yam":
		return stem + ".yaml"
	}
	return ""
}

func skippedConfig(name, meant string, siblings []stack.Entry) check.Problem {
	problem := FileProblem(name, check.Warning, check.SkippedFile, "`"+path.Base(name)+"` is never read",
		"Only files that end in .yaml, .yml or .json are read from a folder, so nothing in this one applies.")
	problem.Suggestion = meant
	problem.Fixes = func() []check.Fix {
		if slices.Contains(siblings, stack.Entry{Name: meant}) {
			return nil
		}
		return []check.Fix{{Title: "Rename to `" + meant + "`", RenameTo: Join(path.Dir(name), meant)}}
	}
	return problem
}

// backupWords start or end the name of a copy that was put aside.
var backupWords = []string{"old", "bak", "backup", "bkp", "orig", "original", "copy", "saved", "prev", "previous"}

// looksLikeBackup recognises names such as site_old.yaml, site.bak2.yaml and "Copy of site.yaml".
func looksLikeBackup(name string) bool {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	words := strings.FieldsFunc(strings.ToLower(stem), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) > 0 && (slices.Contains(backupWords, words[len(words)-1]) || slices.Contains(backupWords, words[0]))
}

// BackupsThatWin warns of each file in a folder that looks like a backup and
// changes a value that another file of that folder sets.
func BackupsThatWin(r *Result) []check.Problem {
	var problems []check.Problem
	for i := range r.Layers {
		backup := &r.Layers[i]
		if !backup.Member || backup.Loaded == nil || !looksLikeBackup(backup.Name) {
			continue
		}
		siblings := map[*tree.File]bool{}
		for _, other := range r.Layers[:i] {
			siblings[other.File] = other.Source == backup.Source && other.Name != backup.Name
		}
		winner, loser := firstVictory(r.Merged, backup.File, siblings)
		if winner == nil {
			continue
		}
		name := path.Base(backup.Name)
		problem := check.At(winner, check.Warning, check.BackupWins, "`"+name+"` looks like a backup, but it wins",
			"Every YAML file in the folder is read, in the order of the names, so its `"+winner.Key+"` overrides the one in "+path.Base(loser.File.Name)+".")
		problem.Label = "backup wins"
		problem.Fixes = func() []check.Fix {
			return []check.Fix{{Title: "Rename to `" + name + ".bak`", RenameTo: backup.Name + ".bak"}}
		}
		problems = append(problems, problem)
	}
	return problems
}

// firstVictory finds the first value of a file that replaced a different one from its rivals.
func firstVictory(n *tree.Node, file *tree.File, rivals map[*tree.File]bool) (winner, loser *tree.Node) {
	for _, d := range n.History {
		if n.File == file && d.Fate == tree.Overridden && rivals[d.Node.File] && !tree.Equal(n, d.Node) {
			return n, d.Node
		}
	}
	for _, child := range n.Children {
		if winner, loser = firstVictory(child, file, rivals); winner != nil {
			break
		}
	}
	return winner, loser
}
