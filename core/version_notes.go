package core

import "github.com/confblame/confblame/core/check"

// versionNotes keeps what a page is told of other releases, so that a key press never resolves one.
type versionNotes struct {
	*survey
	byProblem map[problemKey]string
}

// problemKey tells a problem from others while its file is edited.
type problemKey struct{ file, path, title string }

// follow gives the problems of a result the notes that they had, and with findMore works out those that are missing.
func (n *versionNotes) follow(now *Result, findMore bool) {
	if n.survey == nil || !n.hasLayersOf(now) {
		n.byProblem = map[problemKey]string{}
	}
	if n.survey == nil || n.Result != now {
		n.survey = newSurvey(now)
	}
	findMore = findMore && now.Broken == nil
	now.VersionNote = func(p *check.Problem) string {
		if p.File == nil || !findMore && len(n.byProblem) == 0 {
			return ""
		}
		key := problemKey{p.File.Name, p.Path.Dotted(), p.Title}
		if _, known := n.byProblem[key]; findMore && !known {
			n.byProblem[key] = n.ofProblem(p)
		}
		return n.byProblem[key]
	}
}
