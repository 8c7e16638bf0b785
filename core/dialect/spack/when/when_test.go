package when

import (
	"strings"
	"testing"
)

func TestEvaluate(t *testing.T) {
	given := map[string]string{"platform": "linux", "CLUSTER": "alps", "EMPTY": ""}
	for want, conditions := range map[Outcome][]string{
		{True: true}: {
			`platform == "linux"`, `'EMPTY' in env and not env["EMPTY"]`, `"X" not in env`, `env.get("X", "a") != "b"`, `env.get("X") == None`,
			`re.match(r"al\w+", env["CLUSTER"])`, `"lp" in env.get("CLUSTER")`, `os == "rhel9" or (platform != "darwin")`, `True or env["X"]`,
			`platform in ["darwin", "linux"]`, `env.get("X") not in ("a", "b",)`, `"lin" in ("linux")`, `env.get("X") in [None]`,
		},
		{}: {
			`re.match("lps", env["CLUSTER"])`, `env.get("X")`, `platform == "darwin" and os == "sonoma"`, `os == "sonoma" and platform == "darwin"`,
			`"platform" in env`, `"X" in env and env["X"] == "1"`, `env.get("X") == ""`,
			`"lin" in ("linux",)`, `platform in []`, `platform not in ["linux", "cray"]`,
		},
		{Needs: "os"}: {`os == "rhel9"`, `not re.match("rhel", os)`, `platform == "linux" and os != "a"`, `os in ["rhel8", "rhel9"]`, `"a" in [os]`},
		{Raises: "X"}: {`env["X"] == "1" or True`},
		{Unsupported: true}: {
			`hostname.startswith("a")`, `arch.satisfies("os=a")`, `arch == "a"`, `"a" == "a" == "a"`, `platform in ["linux"`, `platform in ["a" "b"]`, `"a`, `(`, `1 == 1`,
			`re.match("(?=a)", platform)`, `re.match("a", env.get("X"))`, `"\n" == ""`, strings.Repeat("(", 100_000),
		},
	} {
		for _, condition := range conditions {
			got := Evaluate(condition, func(name string) (string, bool) {
				value, isGiven := given[name]
				return value, isGiven
			})
			if got != want {
				t.Errorf("%.60s gives %+v, want %+v", condition, got, want)
			}
		}
	}
}
