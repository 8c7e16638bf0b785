//go:build !js

// Command example prints the first example as the page draws it. It is built like the
// module, with the site's own templates and version.
package main

import (
	"fmt"
	"log"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/web"
)

func main() {
	drawn, err := web.StillExample(core.New().Answer)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(drawn)
}
