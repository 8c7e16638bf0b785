package redact_test

import (
	"strings"
	"testing"
)

func TestALongAssignedSecretGoesWhole(t *testing.T) {
	secret := strings.Repeat("hunter ", 100) + "hunter"
	for _, form := range []string{"<password>%</password>", "DB_PASSWORD=%", "password => '%'", "cli --token='%'"} {
		if got := mask("a: " + strings.ReplaceAll(form, "%", secret)).Text; strings.Contains(got, "hunter") {
			t.Errorf("%s became %q", form, got)
		}
	}
}
