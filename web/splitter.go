package web

import (
	"math"
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// split is the size of the pane before a splitter, in percent of their parent.
type split struct {
	// Property is the custom property through which layout.css takes it.
	Property, Label string
	Min, Max        float64
	Stacked         bool
}

var (
	railSplit   = split{Property: "--rail", Label: "Width of the layers", Min: 12, Max: 35}
	middleSplit = split{Property: "--middle", Label: "Width of the editor", Min: 25, Max: 70}
	editorSplit = split{Property: "--editor", Label: "Height of the editor", Min: 15, Max: 90, Stacked: true}
)

// splitterStep is how far an arrow key moves a splitter.
const splitterStep = 2

// splitter resizes two panes by pointer or arrow keys. A double click resets it.
type splitter struct {
	app.Compo
	Split split
}

func (s *splitter) OnMount(app.Context) {
	if percent, moved := storage.ReadPreferences().Splits[s.Split.Property]; moved {
		s.resize(percent)
	}
	element := s.JSValue()
	ui.Listen(element, "focus", func(app.Event) { element.Call("setAttribute", "aria-valuenow", math.Round(s.measure())) })
	ui.Listen(element, "pointerdown", func(e app.Event) {
		e.PreventDefault()
		element.Call("setPointerCapture", e.Get("pointerId"))
	})
	ui.Listen(element, "pointermove", func(e app.Event) {
		if element.Call("hasPointerCapture", e.Get("pointerId")).Bool() {
			s.keep(s.resize(s.percentAt(e.Get(s.along("clientX", "clientY")).Float() - 4)))
		}
	})
	ui.Listen(element, "keydown", func(e app.Event) {
		steps := map[string]float64{s.along("ArrowLeft", "ArrowUp"): -splitterStep, s.along("ArrowRight", "ArrowDown"): splitterStep}
		if step := steps[e.Get("key").String()]; step != 0 {
			e.PreventDefault()
			s.keep(s.resize(s.measure() + step))
		}
	})
	ui.Listen(element, "dblclick", func(app.Event) {
		ui.SetStyle(element.Get("parentElement"), s.Split.Property, "")
		storage.ChangePreferences(func(p *storage.Preferences) { delete(p.Splits, s.Split.Property) })
	})
}

func (s *splitter) along(beside, stacked string) string {
	if s.Split.Stacked {
		return stacked
	}
	return beside
}

func (s *splitter) percentAt(position float64) float64 {
	parent := s.JSValue().Get("parentElement").Call("getBoundingClientRect")
	return 100 * (position - parent.Get(s.along("left", "top")).Float()) / parent.Get(s.along("width", "height")).Float()
}

func (s *splitter) measure() float64 {
	return s.percentAt(s.JSValue().Call("getBoundingClientRect").Get(s.along("left", "top")).Float())
}

func (s *splitter) resize(percent float64) float64 {
	percent = min(max(percent, s.Split.Min), s.Split.Max)
	ui.SetStyle(s.JSValue().Get("parentElement"), s.Split.Property, strconv.FormatFloat(percent, 'f', 2, 64)+"%")
	s.JSValue().Call("setAttribute", "aria-valuenow", math.Round(percent))
	return percent
}

func (s *splitter) keep(percent float64) {
	storage.ChangePreferences(func(p *storage.Preferences) {
		if p.Splits == nil {
			p.Splits = map[string]float64{}
		}
		p.Splits[s.Split.Property] = percent
	})
}

func (s *splitter) Render() app.UI {
	return app.Div().Class("splitter").Role("separator").TabIndex(0).Aria("label", s.Split.Label).
		Aria("orientation", s.along("vertical", "horizontal")).
		Aria("valuemin", int(s.Split.Min)).Aria("valuemax", int(s.Split.Max)).Aria("valuenow", int(s.Split.Min+s.Split.Max)/2)
}
