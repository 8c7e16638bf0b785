package storage

import "encoding/json"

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
	var stored Preferences
	if json.Unmarshal([]byte(readItem("localStorage", preferencesKey)), &stored) != nil {
		return unsaved
	}
	return stored
}

// ChangePreferences edits and stores the preferences.
func ChangePreferences(edit func(*Preferences)) {
	unsaved = ReadPreferences()
	edit(&unsaved)
	data, _ := json.Marshal(unsaved) // plain structs cannot fail
	writeItem("localStorage", preferencesKey, string(data))
}
