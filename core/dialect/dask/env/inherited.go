package env

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/tree"
)

// inheritVariable is how Dask passes its config to the processes that it starts.
const inheritVariable = "DASK_INTERNAL_INHERIT_CONFIG"

// decodeInherited reads base64 as Python does, which takes both alphabets and passes over anything else.
func decodeInherited(value string) ([]byte, error) {
	return base64.URLEncoding.DecodeString(strings.Map(func(r rune) rune {
		if i := strings.IndexRune("+/-_==", r); i >= 0 {
			return rune("-_-_=="[i])
		}
		if r > 127 || !python.IsNameByte(byte(r)) {
			return -1
		}
		return r
	}, value))
}

// UnpackInherited takes the inherited config out of an environment. Only the last one counts, so others stay out.
func UnpackInherited(layer dialect.Layer) *dialect.Packed {
	if !IsLayer(layer) || !strings.Contains(layer.Text, inheritVariable) {
		return nil
	}
	var packed *dialect.Packed
	rest := layer.Text
	for _, v := range slices.Backward(scanEnv(&tree.File{Text: layer.Text}).variables) {
		if v.name != inheritVariable || v.computed {
			continue
		}
		start := v.nameAt + len(inheritVariable+"=")
		rest = rest[:start] + strings.Repeat("\n", strings.Count(rest[start:v.end], "\n")) + rest[v.end:]
		if packed == nil {
			packed = &dialect.Packed{Name: inheritVariable, Pack: packInherited}
			if data, err := decodeInherited(v.value); err == nil {
				packed.Text = strings.ToValidUTF8(string(data), "?")
			}
		}
	}
	if packed != nil {
		packed.Rest = rest
	}
	return packed
}

func packInherited(rest, text string) string {
	at := strings.LastIndex(rest, inheritVariable+"=")
	if at < 0 {
		return rest
	}
	at += len(inheritVariable + "=")
	return rest[:at] + base64.URLEncoding.EncodeToString([]byte(text)) + rest[at:]
}
