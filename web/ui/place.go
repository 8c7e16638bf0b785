package ui

import "strconv"

// Place returns "file:line", or the file alone for line 0.
func Place(file string, line int) string {
	if line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}
