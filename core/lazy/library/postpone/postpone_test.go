package postpone_test

import (
	"testing"

	"github.com/Masterminds/semver/v3"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/confblame/confblame/core/lazy/library"
	_ "github.com/confblame/confblame/core/lazy/library/postpone"
)

func works(use func() bool) (ok bool) {
	defer func() { _ = recover() }()
	return use()
}

func refusesABadSchema() bool {
	compiler := jsonschema.NewCompiler()
	_ = compiler.AddResource("urn:bad", map[string]any{"type": "text"})
	_, err := compiler.Compile("urn:bad")
	_, isInvalid := err.(*jsonschema.SchemaValidationError) //nolint:errorlint // the library does not wrap it
	return isInvalid
}

func comparesVersions() bool {
	versions, err := semver.NewConstraint("^1.2")
	return err == nil && versions.Check(semver.MustParse("1.3.0"))
}

// These are taken once, so that the test can be repeated.
var schemaWasReady, semverWasReady = works(refusesABadSchema), works(comparesVersions)

// A new Go or a new release of a library can break either half.
func TestALibraryStartsWhenAskedAndNoSooner(t *testing.T) {
	if schemaWasReady || semverWasReady {
		t.Errorf("started with the program: JSON Schema %v, semver %v", schemaWasReady, semverWasReady)
	}
	library.StartJSONSchema()
	library.StartSemver()
	if !refusesABadSchema() || !comparesVersions() {
		t.Error("a library that was started does not work")
	}
}
