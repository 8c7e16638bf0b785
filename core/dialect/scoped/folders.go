package scoped

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
)

// addScope adds the folder that the layer names, then its platform folder.
func (p *Planner) addScope(folder dialect.Layer) {
	p.AddFolder(folder)
	if platform := In(folder, p.Platform); p.IsFolder(platform.Name) {
		p.AddFolder(platform)
	}
	projectFile := In(In(folder, p.Project.Folder), p.Project.File)
	if stack.Exists(p.Files, projectFile.Name) {
		p.skipProjectFile(projectFile)
	}
}

// addFolderAlone is addScope for a folder of a project, whose platform folder the tool does not read.
func (p *Planner) addFolderAlone(folder dialect.Layer) {
	p.AddFolder(folder)
	p.SkipSectionFiles(In(folder, p.Platform), p.Name+" reads a platform folder only in the scopes outside a "+p.Project.Noun+".")
}

// SkipSectionFiles warns of the section files in a folder, if there is one, that is no scope.
func (p *Planner) SkipSectionFiles(folder dialect.Layer, reason string) {
	entries, _ := p.Files.List(folder.Name)
	for _, entry := range entries {
		if p.SectionOfFile(entry.Name) != "" {
			p.Skip(In(folder, entry.Name), reason, true)
		}
	}
}

// In returns the layer for a name in a folder.
func In(folder dialect.Layer, name string) dialect.Layer {
	folder.Name, folder.Member = dialect.Join(folder.Name, name), true
	return folder
}

// AddFolder adds a folder's section files, and lists as never read the other files that look like config.
func (p *Planner) AddFolder(folder dialect.Layer) {
	if isFolder, err := p.Files.Stat(folder.Name); err == nil && !isFolder {
		folder.Missing = true
		p.Add(folder)
		if !p.Stack.Sources[folder.Source].Off {
			p.Report(dialect.FileProblem(folder.Name, check.Error, check.MissingSource, check.AsCode(folder.Name)+" is not a folder",
				"A scope is a folder of `SECTION.yaml` files. Give a single file with `--config`."))
		}
		return
	}
	entries := p.List(folder)
	for _, entry := range entries {
		switch file := In(folder, entry.Name); {
		case p.SectionOfFile(entry.Name) != "":
			p.AddFile(file)
		case entry.Folder, slices.Contains(p.Project.Bookkeeping, entry.Name):
		case entry.Name == p.Project.File:
			p.skipProjectFile(file)
		default:
			p.addStray(folder, entry.Name, entries)
		}
	}
}

func (p *Planner) skipProjectFile(file dialect.Layer) {
	p.Skip(file, p.Name+" reads "+check.AsCode(p.Project.File)+" only in the active "+p.Project.Noun+". "+
		"Give the folder that holds "+check.AsCode(cmp.Or(p.Project.Folder, p.Project.File))+" with "+check.AsCode("--"+p.Project.Kind)+".", true)
}

// addStray lists a file that the tool never opens, if it looks like config.
func (p *Planner) addStray(folder dialect.Layer, name string, siblings []stack.Entry) {
	onlySectionFiles := "In a scope's folder, " + p.Name + " opens only files named `SECTION.yaml`."
	lower := strings.ToLower(name)
	stem, _, _ := strings.Cut(lower, ".")
	extension := path.Ext(lower)
	isYAML := extension == ".yaml" || extension == ".yml"
	isMisnamed := p.IsSection(stem) && (extension == ".json" || extension == ".txt" && strings.Contains(lower, "ml."))
	file := In(folder, name)
	switch {
	case slices.Contains(p.Sections.Newer, strings.TrimSuffix(name, SectionSuffix)):
		p.Skip(file, "Only later versions of "+p.Name+" read this section.", false)
		return
	case stem == "" || !isYAML && !isMisnamed:
		if stem != "" && (strings.Contains(lower, ".yaml") || strings.Contains(lower, ".yml")) {
			p.Skip(file, onlySectionFiles, false)
		}
		return
	}

	candidates := p.Sections.Names
	if folder.Scope == p.Project.FolderScope {
		candidates = append(slices.Clip(candidates), p.Project.Key)
	}
	section, sure := check.Nearest(stem, candidates)
	problem := p.Skip(file, onlySectionFiles, true)
	if section == "" {
		return
	}
	problem.Suggestion = section + SectionSuffix
	if !slices.Contains(siblings, stack.Entry{Name: problem.Suggestion}) {
		// A further dot, as in `config.old.yaml`, says that the file was set aside.
		fix := check.Fix{Title: "Rename to " + check.AsCode(problem.Suggestion), RenameTo: In(folder, problem.Suggestion).Name,
			Safe: sure && stem != "repo" && (isMisnamed || lower == stem+extension)}
		problem.Fixes = func() []check.Fix { return []check.Fix{fix} }
	}
}

// Skip lists a file as never read. The warning that it returns is valid until the next call.
func (p *Planner) Skip(file dialect.Layer, reason string, warn bool) *check.Problem {
	file.Skipped = reason
	p.Add(file)
	if !warn || p.Layers[len(p.Layers)-1].Off {
		return &check.Problem{}
	}
	p.unread = append(p.unread, dialect.FileProblem(file.Name, check.Warning, check.SkippedFile, p.Name+" never reads "+check.AsCode(path.Base(file.Name)), reason))
	return &p.unread[len(p.unread)-1]
}
