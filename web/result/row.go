package result

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// row draws one line. It has no handlers: the pane takes the clicks of all rows, and reads
// from data-act what was hit.
type row struct {
	app.Compo
	Line *line
	At   position
}

// position is a row's place in its list. A pinned row has no Index.
type position struct {
	Index          int
	Selected, Open bool
}

// The values of data-act. A digit stands for that entry of line.over.
const (
	actFold   = "fold"
	actSource = "source"
)

// Render implements app.Composer.
func (r *row) Render() app.UI {
	element := app.Div().Class("row")
	if r.At.Index != none {
		element.ID(rowID(r.At.Index)).Aria("selected", r.At.Selected)
	}
	if r.At.Open {
		element.Class("open")
	}
	if r.Line.unused {
		element.Class("unused")
	}
	switch r.Line.tab {
	case session.TabMerged:
		return r.merged(element)
	case session.TabBlame:
		return r.blame(r.inGrid(element))
	}
	return r.change(r.inGrid(element))
}

func (r *row) inGrid(element app.HTMLDiv) app.HTMLDiv {
	element.Role("row").Aria("rowindex", r.At.Index+1).Aria("level", 1)
	if r.Line.selectable() != "" {
		element.Aria("expanded", r.At.Open)
	}
	return element
}

func (r *row) merged(element app.HTMLDiv) app.UI {
	l := r.Line
	element.Role("treeitem").Aria("level", max(1, l.depth))
	gutter := app.Span().Class("gutter")
	if l.known() {
		element.Class(ui.ColourClass(l.Colour))
		if gutter.Class("set"); l.part == 0 {
			gutter.Body(l.chip(), l.where())
		}
	}
	if l.File != "" {
		gutter.DataSet("act", actSource).Title(l.File)
	}
	if l.more > 0 {
		text := ui.Count(l.more, "more key")
		return element.Aria("label", text+", all defaults").Aria("expanded", false).Body(
			gutter, app.Code().Body(app.Text(l.lead), app.Span().Class("more").Text(text)),
		)
	}
	lead := app.Span().Text(l.lead)
	if l.parent && l.key != "" {
		element.Aria("expanded", !l.folded)
		lead.Class("fold").DataSet("act", actFold)
	}
	if l.wrapped {
		lead.Class("wrapped")
	}
	if l.key != "" && l.part == 0 {
		element.Aria("label", l.spoken(l.name))
	}
	var tail app.UI
	if l.tail != "" {
		tail = app.Text(l.tail)
	}
	text := app.Code().Body(lead, app.Span().Class("key", l.severity).Text(l.name), app.Text(l.mid), l.value(), tail)
	return element.Body(gutter, text, l.tagPill(), l.overChips())
}

func (r *row) blame(element app.HTMLDiv) app.UI {
	l := r.Line
	var beaten []app.UI
	for i, over := range l.over[:min(l.beaten, maxOver)] {
		beaten = append(beaten, app.Span().Class("beaten", ui.ColourClass(over.Colour)).DataSet("act", i).Title(over.name()+over.lineSuffix()).
			Body(over.chip(), app.S().Text(over.Value)))
	}
	return element.Class(ui.ColourClass(l.Colour)).Aria("label", l.spoken(l.dotted)).
		DataSet("testid", "blame-row").DataSet("path", l.dotted).DataSet("file", l.File).DataSet("line", l.Line).Body(
		cell("cell-key").Title(l.dotted).Body(dottedKey(l.dotted, l.severity)),
		cell("cell-value").Title(l.Value).Body(app.Code().Body(l.value()), l.tagPill()),
		cell("cell-source").Body(l.link(actSource)),
		cell("cell-over").Body(beaten...),
	)
}

func cell(class string) app.HTMLSpan { return app.Span().Class(class).Role("gridcell") }

// dottedKey draws a path with its last name stressed. Where room is short the start gives way.
func dottedKey(dotted, severity string) app.UI {
	cut := strings.LastIndexByte(strings.TrimRight(dotted, ".0123456789"), '.') + 1
	return app.Code().Class("path").Body(
		app.Bdi().Dir("ltr").Body(app.Text(dotted[:cut]), app.Span().Class("key", severity).Text(dotted[cut:])),
	)
}

func (l *line) value() app.UI { return app.Span().Class("v-" + l.kind).Text(l.Value) }

func (l *line) tagPill() app.UI {
	switch {
	case l.tag == "":
		return nil
	case l.severity == "":
		return app.Span().Class("tag").Body(ui.Prose(l.tag))
	}
	return app.Span().Class("tag", l.severity).Body(ui.SeverityIcon(l.severity), ui.Prose(l.tag))
}

func (l *line) overChips() app.UI {
	if l.beaten == 0 {
		return nil
	}
	chips := []app.UI{app.Text("over")}
	for i, over := range l.over[:min(l.beaten, maxOver)] {
		chips = append(chips, over.chip().DataSet("act", i).Title(over.name()+over.lineSuffix()+" says "+over.Value))
	}
	if l.beaten > maxOver {
		chips = append(chips, app.Text("…"))
	}
	return app.Span().Class("over").Body(chips...)
}

// spoken is the row for a screen reader: "queue, gpu, from Environment line 1, overrides 2".
func (l *line) spoken(name string) string {
	var parts []string
	for _, part := range [...]string{name, l.Value, l.spokenSource(), ui.Plain(l.tag)} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	if l.beaten > 0 {
		parts = append(parts, "overrides "+strconv.Itoa(l.beaten))
	}
	if len(parts) == 0 {
		return l.dotted
	}
	return strings.Join(parts, ", ")
}

func (s sourced) spokenSource() string {
	if !s.known() {
		return ""
	}
	return "from " + s.name() + strings.Replace(s.lineSuffix(), ":", " line ", 1)
}

// name is the variable's, where the engine gives one, and else the layer's.
func (s sourced) name() string {
	if s.Variable != "" {
		return "$" + s.Variable
	}
	return s.Label
}

func (s sourced) lineSuffix() string {
	if s.Line == 0 || s.Defaults || s.Variable != "" {
		return ""
	}
	return ":" + strconv.Itoa(s.Line)
}

func (b badge) chip() app.HTMLB { return app.B().Class("chip", ui.ColourClass(b.Colour)).Text(b.Chip) }

// where draws file:line. Where room is short the name gives way, never the line.
func (s sourced) where() app.UI {
	return app.Span().Class("where").Body(app.Span().Text(s.name()), app.Em().Text(s.lineSuffix()))
}

func (s sourced) link(act any) app.UI {
	if !s.known() {
		return nil
	}
	return app.Span().Class("source").DataSet("act", act).Title(cmp.Or(s.Variable, s.File)).Body(s.chip(), s.where())
}
