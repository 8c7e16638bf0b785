package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// try turns an exception of the browser, which reaches Go as a panic, into an error.
func try(call func()) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = errors.New(strings.TrimPrefix(fmt.Sprint(thrown), "JavaScript error: "))
		}
	}()
	call()
	return nil
}

// global reads a property of the window that throws where storage is blocked. From
// a call that is a panic; from a plain read it would end the program.
func global(name string) app.Value {
	return app.Window().Get("Reflect").Call("get", app.Window(), name)
}

// Prepare must run before go-app starts, which reads localStorage without that care.
func Prepare() {
	usable := false
	_ = try(func() { usable = global("localStorage").Truthy() })
	if !usable {
		app.Window().Get("Object").Call("defineProperty", app.Window(), "localStorage", map[string]any{"value": map[string]any{}})
	}
}

// readItem leaves value as it is where the storage area is blocked or has no such item.
func readItem(area, key string, value any) {
	_ = try(func() { _ = json.Unmarshal([]byte(global(area).Call("getItem", key).String()), value) })
}

// writeItem fails in silence: what it keeps is a convenience, and never the user's text.
func writeItem(area, key string, value any) {
	data, _ := json.Marshal(value) // plain structs cannot fail
	_ = try(func() { global(area).Call("setItem", key, string(data)) })
}

func removeItem(area, key string) { _ = try(func() { global(area).Call("removeItem", key) }) }

const preferencesKey = "confblame-preferences"

// Preferences hold for every tab of the browser.
type Preferences struct {
	// Theme is "light" or "dark", or empty to follow the system.
	Theme string `json:"theme,omitempty"`
	// Forgetful is the Do not remember switch.
	Forgetful bool `json:"forgetful,omitempty"`
	// NoKeyShortcuts switches off the shortcuts that are a single character.
	NoKeyShortcuts bool `json:"noKeyShortcuts,omitempty"`
	// Splits holds the position of each splitter that was moved.
	Splits map[string]float64 `json:"splits,omitempty"`
}

// unsaved stands in for localStorage where that is blocked.
var unsaved Preferences

// ReadPreferences returns the preferences as any tab last set them.
func ReadPreferences() Preferences {
	var stored *Preferences
	if readItem("localStorage", preferencesKey, &stored); stored == nil {
		return unsaved
	}
	return *stored
}

// ChangePreferences edits and stores the preferences.
func ChangePreferences(edit func(*Preferences)) {
	unsaved = ReadPreferences()
	edit(&unsaved)
	writeItem("localStorage", preferencesKey, unsaved)
}
