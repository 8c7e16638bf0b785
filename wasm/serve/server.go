package serve

import (
	"encoding/json"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/wasm/wire"
)

// Server answers one client's messages.
type Server struct {
	Engine   func(api.Request) api.Reply
	receiver wire.Receiver
}

// Answer returns the reply to a message, as JSON.
func (s *Server) Answer(message []string) []byte {
	request, err := s.receiver.Unpack(message)
	if err != nil {
		return encode(api.Reply{Error: err.Error()})
	}
	return encode(s.Engine(request))
}

func encode(reply api.Reply) []byte {
	encoded, _ := json.Marshal(reply) // plain data cannot fail
	return encoded
}
