package serve

import (
	"encoding/json"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/wasm/wire"
)

// Server reads one client's messages.
type Server struct {
	receiver wire.Receiver
}

// Handle returns what respond makes of a message's request, or else an api.Reply with an error.
func (s *Server) Handle(message wire.Message, respond func(api.Request) []byte) []byte {
	request, err := s.receiver.Unpack(message)
	if err != nil {
		return Encode(api.Reply{Error: err.Error()})
	}
	MakeRoom(wire.TextBytes(request))
	return respond(request)
}

// Encode returns a reply as JSON.
func Encode(reply api.Reply) []byte {
	encoded, _ := json.Marshal(reply) // plain data cannot fail
	return encoded
}
