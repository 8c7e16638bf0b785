package main

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestAnnotationsQuoteNoSecret(t *testing.T) {
	inFolder(t, map[string]string{
		"app.yaml": "token: heron71\npassword: 48291375\n",
		"s.json":   `{"properties": {"token": {"enum": ["a", "b"]}, "password": {"type": "string"}}}`,
	})
	got := confblame("check", "app.yaml", "--schema", "s.json", "--format", "github")
	got.expect(t, call.StatusErrors, "file=app.yaml,line=1", "file=app.yaml,line=2")
	if strings.Contains(got.stdout, "heron") || strings.Contains(got.stdout, "48291375") {
		t.Errorf("got %s", got.stdout)
	}
}
