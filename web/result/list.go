package result

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/result/viewport"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// badge is how a layer is shown.
type badge struct {
	Label, Chip string
	Colour      int
	// Defaults says that its lines are not worth numbering.
	Defaults bool
}

func badgeOf(s *session.Session, place api.Place) badge {
	if place.Layer == api.NoLayer {
		return badge{Label: place.File, Chip: "–"}
	}
	layer := s.Layer(place.Layer)
	if layer.Origin == api.FromDefaults {
		return defaultsBadge(s)
	}
	return badge{Label: layer.Label, Chip: ui.ChipText(layer), Colour: s.Colour(layer)}
}

// defaultsBadge shows all of the tool's own files as one layer.
func defaultsBadge(s *session.Session) badge {
	return badge{Label: s.Dialect().Defaults, Chip: ui.ChipText(api.Layer{Origin: api.FromDefaults}), Defaults: true}
}

// foldedBadge names what a row of folded keys stands for: a read-only source if there is one, else the defaults.
func foldedBadge(s *session.Session) badge {
	for _, layer := range s.Summary().Layers {
		if layer.ReadOnly && layer.Number > 0 && !layer.Off {
			return badge{Label: path.Base(s.Location(s.Source(layer))), Chip: ui.ChipText(layer), Defaults: true}
		}
	}
	return defaultsBadge(s)
}

func badges(s *session.Session) []badge {
	all := make([]badge, len(s.Summary().Layers))
	for i := range all {
		all[i] = badgeOf(s, api.Place{Layer: i})
	}
	return all
}

func longestLabel(badges []badge) (characters int) {
	for _, badge := range badges {
		characters = max(characters, utf8.RuneCountInString(badge.Label))
	}
	return characters
}

// sourced is a value with the place that gave it. The zero one is no value.
type sourced struct {
	api.Place
	badge
	Value string
	// gone says that the place is in a text that the editor no longer has.
	gone bool
}

func sourceOf(s *session.Session, place api.Place, value string) sourced {
	return sourced{Place: place, badge: badgeOf(s, place), Value: value}
}

func (s sourced) known() bool { return s.Chip != "" }

// none stands for no row.
const none = viewport.None

// maxOver is how many beaten layers a row has room for.
const maxOver = 4

// line is all that one row shows. It is comparable, so that an unchanged row costs nothing.
type line struct {
	tab         string
	key, dotted string
	depth, more int
	// lead, name, mid, Value and tail are the text of a merged row.
	lead, name, mid, tail string
	kind, tag, severity   string
	parent, folded        bool
	// part counts the earlier rows of the same value, and wrapped says that this one goes on with their line.
	part    int
	wrapped bool
	// unused says that the tool does not use the value.
	unused bool
	sourced
	// over holds what the value beat. In a diff it holds the old value, and the winner that masks the new.
	over   [maxOver]sourced
	beaten int
	// group is the part of a diff that the row is in. A heading has no key, and counts its rows in more.
	group string
	// reason says why a line fails on the one side that a diff gives for it.
	reason string
}

// id tells a row from the others in its view. It is empty for a bracket.
func (l *line) id() string {
	if l.more > 0 {
		return l.group + "+" + l.key
	}
	if l.key == "" {
		return ""
	}
	if l.part > 0 {
		return strconv.Itoa(l.part) + "|" + l.key
	}
	return l.group + "=" + l.key
}

// selectable is the key that selecting the row selects, if any.
func (l *line) selectable() string {
	if l.more > 0 {
		return ""
	}
	return l.key
}

// list is the drawn part of a view.
type list struct {
	tab         string
	total, from int
	lines       []*line
	// parents enclose the first of lines, outermost first.
	parents []*line
	counts  map[string]int
	// find is the text that was looked for, and nearest the keys close to it.
	find    string
	nearest []string
}

func rowsList(s *session.Session, query *api.RowsQuery, rows *api.Rows) list {
	l := list{tab: session.TabMerged, total: rows.Total, from: rows.From, counts: rows.Counts, find: query.Find, nearest: rows.Nearest}
	if query.View == api.ViewBlame {
		l.tab = session.TabBlame
	}
	l.lines, l.parents = linesOf(s, l.tab, rows.Rows), linesOf(s, l.tab, rows.Parents)
	return l
}

func linesOf(s *session.Session, tab string, rows []api.Row) []*line {
	lines := make([]*line, len(rows))
	for i, r := range rows {
		l := &line{
			tab: tab, key: r.Key, dotted: r.Dotted, depth: r.Depth, more: r.More,
			lead: r.Lead, name: r.Name, mid: r.Mid, tail: r.Tail, kind: r.Type, tag: r.Tag, severity: r.Severity,
			parent: r.Parent, folded: r.Folded, sourced: sourced{Value: r.Value}, beaten: len(r.Over),
			part: r.Part, wrapped: r.Wrapped, unused: r.Fate == api.FateIgnored || r.Fate == api.FateOverridden,
		}
		if r.Source != nil {
			l.sourced = sourceOf(s, *r.Source, r.Value)
		} else if r.More > 0 {
			l.badge = foldedBadge(s)
		}
		for j, beaten := range r.Over[:min(len(r.Over), maxOver)] {
			l.over[j] = sourceOf(s, beaten.Place, beaten.Value)
		}
		lines[i] = l
	}
	return lines
}

func (l list) at(index int) (*line, bool) {
	if index < l.from || index >= l.from+len(l.lines) {
		return nil, false
	}
	return l.lines[index-l.from], true
}

func (l list) indexWhere(match func(*line) bool) int {
	if i := slices.IndexFunc(l.lines, match); i >= 0 {
		return l.from + i
	}
	return none
}

func (l list) indexOfKey(key string) int {
	return l.indexWhere(func(line *line) bool { return key != "" && line.selectable() == key })
}

func (l list) indexOfID(id string) int {
	return l.indexWhere(func(line *line) bool { return id != "" && line.id() == id })
}

func (l list) overlaps(other list) bool {
	return slices.ContainsFunc(other.lines, func(line *line) bool { return l.indexOfID(line.id()) != none })
}

// hasRowsOf reports whether two lists have the same rows in the same places, whatever those show.
func (l list) hasRowsOf(other list) bool {
	return l.tab == other.tab && l.total == other.total && l.from == other.from &&
		slices.EqualFunc(l.lines, other.lines, func(a, b *line) bool { return a.id() == b.id() })
}

// changedSince lists the rows that are new, or have another value or source, since an earlier
// list. Rows below the last one that both hold may only have moved into the window.
func (l list) changedSince(before list) []int {
	if before.tab != l.tab {
		return nil
	}
	old := make(map[string]*line, len(before.lines))
	for _, line := range before.lines {
		old[line.id()] = line
	}
	var changed, fresh []int
	for i, now := range l.lines {
		switch was := old[now.id()]; {
		case now.id() == "":
		case was == nil:
			fresh = append(fresh, l.from+i)
		default:
			changed, fresh = append(changed, fresh...), nil
			if was.Value != now.Value || was.File != now.File {
				changed = append(changed, l.from+i)
			}
		}
	}
	if len(before.lines) > 0 && before.from+len(before.lines) == before.total {
		changed = append(changed, fresh...)
	}
	return changed
}

// keep takes over the lines of an earlier list that are the same at the same index.
// go-app then sees an equal pointer, and skips the row without looking into it.
func (l list) keep(before list) {
	for i, line := range l.lines {
		if old, drawn := before.at(l.from + i); drawn && *old == *line {
			l.lines[i] = old
		}
	}
}

// parentsOf returns the keys that enclose a drawn row, outermost first.
func (l list) parentsOf(index int) []*line {
	child, drawn := l.at(index)
	if !drawn {
		return nil
	}
	var parents []*line
	for _, line := range slices.Backward(slices.Concat(l.parents, l.lines[:index-l.from])) {
		if line.depth < child.depth {
			if child = line; line.parent && line.key != "" {
				parents = append(parents, line)
			}
		}
	}
	slices.Reverse(parents)
	return parents
}

// maxPinned keeps the parents of a deep key from filling the screen.
const maxPinned = 5

// pinnedAt returns the parents that stick to the top while first is the first row in view.
// Each covers a row, so it is the row under it that has to be its child.
func (l list) pinnedAt(first int) []*line {
	var pinned []*line
	for slot := 0; slot < maxPinned && first > 0; slot++ {
		parents := l.parentsOf(first + slot)
		if len(parents) <= slot || !slices.Equal(parents[:slot], pinned) {
			break
		}
		pinned = parents[:slot+1]
	}
	return pinned
}

const rowPrefix = "row-"

func rowID(index int) string { return rowPrefix + strconv.Itoa(index) }

func rowIndex(id string) int {
	if index, err := strconv.Atoi(strings.TrimPrefix(id, rowPrefix)); err == nil {
		return index
	}
	return none
}
