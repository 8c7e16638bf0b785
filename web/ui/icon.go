// Package ui holds the small parts that every pane is made of: icons, chips,
// menus, popovers, dialogs and a few calls into the browser. Their classes are
// in public/css/base.css.
package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// Glyph is the drawing inside a 16 px icon.
type Glyph string

// The icons.
const (
	IconError    Glyph = `<circle class="solid" cx="8" cy="8" r="6.5"/><path class="cut" d="M5.8 5.8l4.4 4.4m0-4.4l-4.4 4.4"/>`
	IconWarning  Glyph = `<path fill="currentColor" d="M8 2l6.5 11.5h-13z"/><path class="cut" d="M8 6.2v3.2m0 2.1v.1"/>`
	IconInfo     Glyph = `<circle cx="8" cy="8" r="6"/><path d="M8 7.5v3.5m0-5.8v.1"/>`
	IconSearch   Glyph = `<circle cx="7" cy="7" r="4.5"/><path d="M10.5 10.5l3.5 3.5"/>`
	IconDown     Glyph = `<path d="M4.5 6.5l3.5 3.5 3.5-3.5"/>`
	IconRight    Glyph = `<path d="M6.5 4.5l3.5 3.5-3.5 3.5"/>`
	IconUp       Glyph = `<path d="M8 13v-10M4.5 6.5l3.5-3.5 3.5 3.5"/>`
	IconArrow    Glyph = `<path d="M3 8h10M9.5 4.5l3.5 3.5-3.5 3.5"/>`
	IconLock     Glyph = `<rect x="3.5" y="7" width="9" height="6.5" rx="1.5"/><path d="M5.5 7v-2a2.5 2.5 0 015 0v2"/>`
	IconPlus     Glyph = `<path d="M8 3.5v9M3.5 8h9"/>`
	IconClose    Glyph = `<path d="M4 4l8 8m0-8l-8 8"/>`
	IconDownload Glyph = `<path d="M8 2.5v8M4.8 7.5l3.2 3.2 3.2-3.2M3 13.5h10"/>`
	IconLink     Glyph = `<path d="M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 014.5 4.5l-1 1M9 11.5l-1 1a3.18 3.18 0 01-4.5-4.5l1-1"/>`
	IconMoon     Glyph = `<path d="M13.3 9.5a5.6 5.6 0 01-6.8-6.8 5.6 5.6 0 106.8 6.8z"/>`
	IconMore     Glyph = `<path d="M3.5 8h.01M8 8h.01M12.5 8h.01" stroke-width="2.2"/>`
	IconGrip     Glyph = `<path d="M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01" stroke-width="1.9"/>`
	IconCopy     Glyph = `<rect x="5.5" y="5.5" width="8" height="8" rx="1.5"/><path d="M3 10.5a1.5 1.5 0 01-.5-1v-5.5a1.5 1.5 0 011.5-1.5h5.5a1.5 1.5 0 011 .5"/>`
	IconCheck    Glyph = `<path d="M3.5 8.5l3 3 6-6.5"/>`
	IconMinimize Glyph = `<path d="M3 4h10M3 8h6M3 12h3"/>`
	IconFile     Glyph = `<path d="M4 2h5l3 3v9h-8zM9 2v3h3"/>`
	IconFolder   Glyph = `<path d="M2 3.5h4l1.5 2h6.5v7.5h-12z"/>`
	IconLayers   Glyph = `<path d="M8 2.5l6 3-6 3-6-3zM2 8.2l6 3 6-3M2 10.9l6 3 6-3"/>`
	IconEdit     Glyph = `<path d="M2.5 13.5l.7-3 7.6-7.6a1.6 1.6 0 012.3 2.3l-7.6 7.6z"/>`
	IconTrash    Glyph = `<path d="M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9"/>`
	IconOptions  Glyph = `<path d="M2.5 5h6m3.5 0h1.5M2.5 11h1.5m3.5 0h6"/><circle cx="10.2" cy="5" r="1.7"/><circle cx="5.8" cy="11" r="1.7"/>`
	IconTerminal Glyph = `<path d="M3 4.5l3.5 3.5-3.5 3.5M8.5 12h4.5"/>`
)

// Icon draws a glyph in the colour of its text. Screen readers skip it.
func Icon(glyph Glyph) app.UI {
	return app.Raw(`<svg class="i" viewBox="0 0 16 16" aria-hidden="true">` + string(glyph) + `</svg>`)
}

// SeverityIcon draws the mark of an "error" or a "warning".
func SeverityIcon(severity string) app.UI {
	if severity == "error" {
		return Icon(IconError)
	}
	return Icon(IconWarning)
}

// Logo draws the three stacked layers.
func Logo() app.UI {
	return app.Raw(`<svg class="logo" viewBox="0 0 22 22" aria-hidden="true">` +
		`<rect class="l3" x="8" y="2" width="13" height="5" rx="1.7"/>` +
		`<rect class="l2" x="4.5" y="8.5" width="14" height="5" rx="1.7"/>` +
		`<rect class="l1" x="1" y="15" width="15" height="5" rx="1.7"/></svg>`)
}
