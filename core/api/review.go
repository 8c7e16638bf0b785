package api

// ReviewQuery asks for the best fix of every problem, as one patch.
type ReviewQuery struct {
	// Choose ticks the fixes whose ID is in Chosen. Without it, those are
	// ticked that are safe and that the engine has tried and found harmless.
	Choose bool     `json:"choose,omitempty"`
	Chosen []string `json:"chosen,omitempty"`
}

// Review lists fixes by layer and line, with those that the ticked ones uncover.
type Review struct {
	Fixes []ReviewedFix `json:"fixes,omitempty"`
	// More counts the fixes that are left for another review.
	More int `json:"more,omitempty"`
	// Patch makes all the ticked fixes. It holds one Fix for each file.
	Patch []Fix `json:"patch,omitempty"`
}

// ReviewedFix is a problem with one fix. That may build on others, so apply the Patch and not its edits.
type ReviewedFix struct {
	ID      string  `json:"id"`
	Problem Problem `json:"problem"`
	Ticked  bool    `json:"ticked,omitempty"`
	Hunks   []Hunk  `json:"hunks,omitempty"`
}

// Hunk is whole lines of a file, before and after a fix.
type Hunk struct {
	Before string `json:"before"`
	After  string `json:"after"`
}
