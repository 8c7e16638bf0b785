package share

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// singleFileName is the name of the one-file edition.
const singleFileName = "confblame.html"

// DownloadSingleFile saves the one-file edition. It asks the site first, because a
// browser tells the page nothing of a download that fails.
func DownloadSingleFile(s *session.Session, address string) {
	settled(s, app.Window().Call("fetch", address, map[string]any{"cache": "no-cache"}), func(response app.Value, ok bool) {
		if !ok || !response.Get("ok").Bool() {
			s.Say("Nothing was downloaded: `" + singleFileName + "` comes from the site, which is out of reach or lacks it.")
			return
		}
		response.Get("body").Call("cancel")
		ui.DownloadURL(singleFileName, address)
	})
}
