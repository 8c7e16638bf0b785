// Package postpone, once imported, puts off the init functions of two libraries until
// their first use. They compile five meta-schemas and some patterns, which would be
// half of a small CLI run. Only a program whose other code leaves them alone may import it.
//
// Go has no way to ask for this, so it marks the linker's record of each package as done.
// That works because Go starts packages in the order of their paths, once their imports
// are ready. This one must therefore import nothing that the libraries do not need earlier.
package postpone

import (
	"sync"
	"unsafe"

	"github.com/confblame/confblame/core/lazy/library"
)

// initTask is the runtime's type of that name. The addresses of its functions follow it.
type initTask struct{ state, functions uint32 }

const notStarted, done = 0, 2

//go:linkname jsonSchema github.com/santhosh-tekuri/jsonschema/v6..inittask
var jsonSchema initTask

//go:linkname semver github.com/Masterminds/semver/v3..inittask
var semver initTask

func init() {
	library.StartJSONSchema, library.StartSemver = jsonSchema.postpone(), semver.postpone()
}

func (t *initTask) postpone() (start func()) {
	if t.state != notStarted {
		return func() {}
	}
	t.state = done
	return sync.OnceFunc(func() {
		addresses := unsafe.Slice((*uintptr)(unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t))), t.functions)
		for i := range addresses {
			// A func value is a pointer to the address of its code.
			function := &addresses[i]
			(*(*func())(unsafe.Pointer(&function)))()
		}
	})
}
