package check

import "testing"

func TestNearest(t *testing.T) {
	candidates := []string{"processes", "walltime", "cores", "job-extra", "job-mem", "job-cpu", "pbs", "lsf", "name", "game"}
	for _, test := range []struct {
		name, want string
		sure       bool
	}{
		{"procesess", "processes", true},
		{"Job_Extra", "job-extra", true},
		{"waltime", "walltime", true},
		{"pbz", "pbs", false},
		{"same", "name", false},
		{"memory", "", false},
	} {
		if got, sure := Nearest(test.name, candidates); got != test.want || sure != test.sure {
			t.Errorf("%s: got %q, %v", test.name, got, sure)
		}
	}
}
