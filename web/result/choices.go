package result

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
)

// choices are the user's settings for the views. The zero value is how the pane starts.
type choices struct {
	json           bool
	folded, opened []string
	// foldedInSearch are the folds made while the rows were those of the text searched.
	foldedInSearch []string
	searched       string
	// inFull is the key whose card is to cut nothing.
	inFull string

	file, only, sort string

	baseline baseline
}

// baseline is what Diff compares with: the session's own, unless one of the first four fields says otherwise.
type baseline struct {
	without  string
	defaults bool
	// version is another release of the tool, which reads the same stack.
	version string
	// stack names another of the repository's stacks.
	stack string
	// chosenOver is the session's comparison when the choice was made. A new one takes over.
	chosenOver int
}

func (c *choices) rowsQuery(s *session.Session, window api.Window) *api.RowsQuery {
	view := s.View()
	query := &api.RowsQuery{View: api.ViewYAML, Window: window, All: s.AllKeys(), Find: strings.TrimSpace(view.Find), Reveal: view.Key}
	if view.Tab == session.TabBlame {
		query.View, query.Only, query.Sort = api.ViewBlame, c.only, c.sort
		if layer, found := s.LayerNamed(c.file); found {
			query.File, query.All = c.file, s.AllKeys() || layer.Underlies()
		}
		return query
	}
	if c.json {
		query.View = api.ViewJSON
	}
	query.Folded, query.Opened = slices.Clone(*c.folds(view.Find)), slices.Clone(c.opened)
	return query
}

func (c *choices) diffQuery(s *session.Session, window api.Window) *api.DiffQuery {
	chosen := c.baselineIn(s)
	query := &api.DiffQuery{Window: window, Find: strings.TrimSpace(s.View().Find), Without: chosen.without}
	if view := s.View(); view.Why {
		query.Open, query.InFull = view.Key, c.inFull == view.Key
	}
	if chosen.stack != "" {
		query.Against = s.NamedStack(chosen.stack)
	} else if chosen.version != "" {
		query.Against = s.Stack().Clone()
		query.Against.Dialect, query.Against.ToolVersion = s.Dialect().Name, chosen.version
	} else if chosen.without == "" && !chosen.defaults {
		query.Against, _ = s.Baseline()
	}
	return query
}

// baselineIn returns the chosen baseline while that choice still makes sense.
func (c *choices) baselineIn(s *session.Session) baseline {
	chosen := c.baseline
	if _, found := s.LayerNamed(chosen.without); chosen.chosenOver != s.Comparisons() || !found && chosen.without != "" {
		chosen = baseline{version: s.View().BaselineVersion, chosenOver: s.Comparisons()}
	}
	if !slices.Contains(s.Dialect().Versions, chosen.version) {
		chosen.version = ""
	}
	if names, shown := s.StackNames(); chosen.stack == shown || !slices.Contains(names, chosen.stack) {
		chosen.stack = ""
	}
	return chosen
}

// folds returns the folded keys. Each search starts with none, so that no fold hides a match.
func (c *choices) folds(find string) *[]string {
	if find = strings.TrimSpace(find); find != c.searched {
		c.searched, c.foldedInSearch = find, nil
	}
	if find == "" {
		return &c.folded
	}
	return &c.foldedInSearch
}

func (c *choices) setFolded(find, key string, folded bool) {
	folds := c.folds(find)
	if *folds = slices.DeleteFunc(*folds, func(other string) bool { return other == key }); folded {
		*folds = append(*folds, key)
	}
}

// unfoldTo opens the folds that hide a key.
func (c *choices) unfoldTo(key string) {
	hides := func(folded string) bool { return strings.HasPrefix(key, folded+".") }
	c.folded, c.foldedInSearch = slices.DeleteFunc(c.folded, hides), slices.DeleteFunc(c.foldedInSearch, hides)
}
