package tree

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestPositions(t *testing.T) {
	file := &File{Text: "\uFEFFé: 1\r\nb\rc\n" + strings.Repeat("aé😀", 300) + "\nend"}
	want := Pos{1, 1}
	for offset, r := range file.Text {
		if offset == 0 {
			continue
		}
		if got := file.Pos(offset); got != want || file.Offset(want) != offset {
			t.Fatalf("byte %d is at %v, and %v at byte %d", offset, got, want, file.Offset(want))
		}
		if want.Column++; r == '\n' || r == '\r' && file.Text[offset+1] != '\n' {
			want = Pos{want.Line + 1, 1}
		}
	}
	if got := file.Line(1); got != "é: 1" {
		t.Errorf("line 1 is %q", got)
	}
}

func TestFormatFloat(t *testing.T) {
	for value, want := range map[float64]string{1: "1.0", 0.5: "0.5", 1e9: "1000000000.0", 1e20: "1.0e+20", 1.5e-7: "1.5e-07", math.Inf(-1): "-.inf"} {
		if got := FormatFloat(value); got != want {
			t.Errorf("%v is written %s, want %s", value, got, want)
		}
	}
}

func TestBadPaths(t *testing.T) {
	for _, text := range []string{"", "a..b", "a.", `"a`, `"a"b`} {
		if path, err := ParsePath(text); err == nil {
			t.Errorf("%q reads as %v", text, path)
		}
	}
}

func FuzzPathsReadBack(f *testing.F) {
	f.Add("a", "b.c")
	f.Add(`"q"`, "")
	f.Add("x\ny", "\xff")
	f.Fuzz(func(t *testing.T, first, second string) {
		paths := []Path{Keys(first, second)}
		if parsed, err := ParsePath(first); err == nil {
			paths = append(paths, parsed)
		}
		for _, path := range paths {
			if again, err := ParsePath(path.String()); err != nil || !slices.Equal(again, path) {
				t.Fatalf("%s reads back as %#v, %v", path, again, err)
			}
		}
	})
}
