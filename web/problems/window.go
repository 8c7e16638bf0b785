package problems

import (
	"reflect"
	"sort"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/ui"
)

// Problems differ in height, so the list is drawn a few pages at a time, with
// room of an estimated height standing in for the rest.
const (
	pageSize        = 20
	pagesDrawn      = 3
	estimatedHeight = 96
)

// Query implements session.Pane.
func (p *Pane) Query(request *api.Request) {
	request.Problems = &api.Window{From: p.wanted, Count: pageSize * pagesDrawn}
}

// Receive implements session.Pane.
func (p *Pane) Receive(asked *api.Request, reply *api.Reply) {
	from := asked.Problems.From
	if from > 0 && from >= p.total() { // the list has shrunk past the window
		p.centreOn(p.total() - 1)
		return
	}
	if !asked.OtherVersions {
		p.awaitRest()
	}
	if from != p.from || !reflect.DeepEqual(p.problems, reply.Problems) {
		// go-app may draw between any two requests, so the new pages are asked for before the scroll that needs them.
		p.Update()
		if from != p.from {
			p.keepInPlace()
		}
		p.from, p.problems = from, reply.Problems
		p.cursor.follow(p.from, p.problems, p.total())
	}
}

// undrawn returns the padding that stands in for the problems before and after those that are drawn.
func (p *Pane) undrawn() string {
	after := max(0, p.total()-p.from-len(p.problems))
	return ui.Px(float64(p.from*estimatedHeight)) + " " + ui.Px(float64(after*estimatedHeight))
}

// awaitRest tells the session when no change has come for a while.
func (p *Pane) awaitRest() {
	if p.resting != nil {
		p.resting.Stop()
	}
	p.resting = time.AfterFunc(time.Second, func() { p.Session.Later(p.Session.Rest) })
}

func (p *Pane) centreOn(index int) {
	if wanted := max(0, index/pageSize-1) * pageSize; wanted != p.wanted {
		p.wanted = wanted
		p.Session.Refresh(p)
	}
}

func (p *Pane) onScroll() {
	if p.total() > pageSize*pagesDrawn {
		index, _ := p.topOfView()
		p.centreOn(min(index, p.total()-1))
	}
}

func (p *Pane) items() app.Value { return p.list().Call("querySelectorAll", ".problem") }

// topOfView returns the first problem in view, and how far it is scrolled out if it is drawn.
func (p *Pane) topOfView() (index, scrolledOut int) {
	top, items := p.list().Get("scrollTop").Int(), p.items()
	end := func(i int) int {
		return items.Index(i).Get("offsetTop").Int() + items.Index(i).Get("offsetHeight").Int()
	}
	count := items.Length()
	if count == 0 || top < p.from*estimatedHeight {
		return top / estimatedHeight, 0
	}
	first := sort.Search(count, func(i int) bool { return end(i) > top })
	if first == count {
		return p.from + count + (top-end(count-1))/estimatedHeight, 0
	}
	return p.from + first, top - items.Index(first).Get("offsetTop").Int()
}

// keepInPlace scrolls by the error of the estimate once other pages have been drawn.
func (p *Pane) keepInPlace() {
	index, scrolledOut := p.topOfView()
	p.Session.Drawn(func() {
		if _, drawn := p.at(index); drawn {
			p.list().Set("scrollTop", p.items().Index(index-p.from).Get("offsetTop").Int()+scrolledOut)
		}
	})
}
