package embed

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/ui"
)

// The bounds of the height that is asked for. A longer result scrolls inside the frame.
const minHeight, maxHeight = 200, 640

// postHeight tells the parent page, whenever it changes, the height at which the result needs
// no scrolling. The message holds nothing else, so any origin may have it.
func postHeight(root app.Value) (stop func()) {
	scroller, canvas := root.Call("querySelector", ".scroller"), root.Call("querySelector", ".canvas")
	posted := 0
	return ui.WatchSize(func() {
		visible := scroller.Get("clientHeight").Int()
		height := min(max(root.Get("offsetHeight").Int()-visible+canvas.Get("offsetHeight").Int(), minHeight), maxHeight)
		if visible > 0 && height != posted {
			posted = height
			app.Window().Get("parent").Call("postMessage", map[string]any{"type": "confblame:height", "height": height}, "*")
		}
	}, scroller, canvas)
}
