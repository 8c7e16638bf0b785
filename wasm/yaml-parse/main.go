//go:build js && wasm

// Command yaml-parse is the yardstick of web/bench: yaml.v3 reading texts into nodes,
// with the engine's settings for memory, and nothing else.
package main

import (
	"github.com/confblame/confblame/wasm/serve"
	"gopkg.in/yaml.v3"
)

func main() {
	serve.Forever(func(texts []string) (failure []byte) {
		size := 0
		for _, text := range texts {
			size += len(text)
		}
		serve.MakeRoom(size)
		nodes := make([]yaml.Node, len(texts))
		for i, text := range texts {
			if err := yaml.Unmarshal([]byte(text), &nodes[i]); err != nil {
				return []byte(err.Error())
			}
		}
		return nil
	})
}
