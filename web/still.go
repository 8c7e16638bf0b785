//go:build !js

package web

import (
	"errors"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
)

// StillExample returns the workbench as a first visit finds it, as HTML to show while the module loads.
func StillExample(answer func(api.Request) api.Reply) (string, error) {
	frames := app.NewClientTester(app.Div())
	ctx := frames.Context()
	ask := func(request api.Request, done func(api.Reply)) { done(answer(request)) }
	s := session.New(session.Host{Ask: ask, Later: later(ctx), Drawn: drawn(ctx)})
	bench := &workbench{Session: s, opener: &opener{session: s}}
	s.Start(func() {
		example := bench.opener.example()
		// A card is placed by measuring, which only a browser can do.
		example.View.Why = false
		s.Load(example.Work, example.View)
		frames.Mount(bench)
	})
	if frames.Consume(); s.State() != session.Ready || s.Failed() {
		return "", errors.New("the first example gives no result")
	}
	return asDrawn(app.HTMLString(bench)), nil
}

const attributePattern = ` ([\w:-]+)(?:=("(?:[^"\\]|\\.)*"))?`

var (
	attribute = regexp.MustCompile(attributePattern)
	startTag  = regexp.MustCompile(`(<\w+)((?:` + attributePattern + `)+)`)
)

// asDrawn mends go-app's HTML, which differs from what it draws in a browser. It has line
// breaks between children, and its attributes are in no order, quoted as in Go, and wrong for booleans.
func asDrawn(written string) string {
	return startTag.ReplaceAllStringFunc(strings.ReplaceAll(written, "\n", ""), func(tag string) string {
		name, _, _ := strings.Cut(tag, " ")
		var attributes []string
		for _, match := range attribute.FindAllStringSubmatch(tag, -1) {
			value, _ := strconv.Unquote(match[2])
			switch isAria := strings.HasPrefix(match[1], "aria-"); {
			case isAria && match[2] == "":
				value = "true"
			case !isAria && value == "false":
				continue
			}
			attributes = append(attributes, " "+match[1]+`="`+html.EscapeString(value)+`"`)
		}
		slices.Sort(attributes)
		return name + strings.Join(attributes, "")
	})
}
