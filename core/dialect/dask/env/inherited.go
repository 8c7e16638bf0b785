package env

import (
	"encoding/base64"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/yaml/edit"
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
	var last string
	var removals []edit.Edit
	for _, v := range scanLayer(layer).variables {
		if v.name != inheritVariable || v.computed {
			continue
		}
		start := v.nameAt + len(inheritVariable+"=")
		lineEnds := strings.Repeat("\n", strings.Count(layer.Text[start:v.end], "\n"))
		removals, last = append(removals, edit.Edit{Start: start, End: v.end, Text: lineEnds}), v.value
	}
	if removals == nil {
		return nil
	}
	packed := &dialect.Packed{Name: inheritVariable, Rest: edit.Apply(layer.Text, removals), Pack: packInherited}
	if data, err := decodeInherited(last); err == nil {
		packed.Text = strings.ToValidUTF8(string(data), "?")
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
