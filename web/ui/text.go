package ui

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
)

// ColourClass names the class that sets --c and --t to a layer colour: 1 to 6, or 0 for grey.
func ColourClass(colour int) string { return "l" + strconv.Itoa(colour) }

// ChipText is what stands in a layer's chip: its number, or D for defaults.
func ChipText(layer api.Layer) string {
	switch {
	case layer.Origin == api.FromDefaults:
		return "D"
	case layer.Number == 0:
		return "–"
	}
	return strconv.Itoa(layer.Number)
}

// Chip draws a layer's number on its colour.
func Chip(layer api.Layer, colour int) app.HTMLB {
	return app.B().Class("chip", ColourClass(colour)).Text(ChipText(layer))
}

// Prose draws a sentence in which `backquotes` mark code. One left open stays text.
func Prose(text string) app.HTMLSpan {
	var parts []app.UI
	for text != "" {
		before, rest, _ := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed {
			parts = append(parts, app.Text(text))
			break
		}
		parts = append(parts, app.Text(before), app.Code().Text(code))
		text = after
	}
	return app.Span().Body(parts...)
}

// Plain is Prose for a place that takes no markup, such as a title.
func Plain(text string) string { return strings.ReplaceAll(text, "`", "") }

// Number writes a count with commas between thousands.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes "1 key" or "1,200 keys".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}
