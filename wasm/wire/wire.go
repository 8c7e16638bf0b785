// Package wire carries requests from the page to the engine's worker.
//
// A request names whole stacks, but a message holds only the file texts that the
// receiver lacks. They travel as bytes beside the JSON, which spares the escaping
// and keeps bytes that are not UTF-8 for the engine to report.
package wire

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// Message is a JSON header followed by the new texts, in the order of their numbers.
type Message []string

// A request has two slots for stacks. Both ends remember the texts of the last stack in each.
const slots = 2

type header struct {
	// Request has stacks whose Files hold only the entries with no text.
	Request api.Request `json:"request"`
	// Texts numbers the other files of each slot.
	Texts [slots]map[string]int `json:"texts"`
	// First is the number of the message's first text. Those after it count up.
	First int `json:"first"`
}

func stacksOf(request *api.Request) [slots]*stack.Stack {
	if request.Diff == nil {
		return [slots]*stack.Stack{request.Stack}
	}
	return [slots]*stack.Stack{request.Stack, request.Diff.Against}
}

// Snapshot returns a request that later changes to its stacks do not reach. Texts are shared.
func Snapshot(request api.Request) api.Request {
	if request.Stack != nil {
		request.Stack = request.Stack.Clone()
	}
	if request.Diff != nil && request.Diff.Against != nil {
		diff := *request.Diff
		diff.Against = diff.Against.Clone()
		request.Diff = &diff
	}
	return request
}

// TextBytes is the size of the files that a request names.
func TextBytes(request api.Request) int {
	total := 0
	for _, s := range stacksOf(&request) {
		if s != nil {
			total += s.TextBytes()
		}
	}
	return total
}

type sentText struct {
	text   string
	number int
}

// sentTexts is indexed by length: hashing would read every byte, while comparing
// a string with itself reads none.
type sentTexts map[int][]sentText

// Sender writes the messages for one Receiver, which must get them all, in order.
type Sender struct {
	held [slots]sentTexts
	next int
}

// Pack returns the message for a request, which it leaves unchanged.
func (s *Sender) Pack(request api.Request) Message {
	head := header{Request: Snapshot(request), First: s.next}
	message := Message{""}
	held := s.held
	for slot, hollow := range stacksOf(&head.Request) {
		if hollow == nil {
			continue
		}
		held[slot], head.Texts[slot] = sentTexts{}, map[string]int{}
		for name, text := range hollow.Files {
			if text == nil {
				continue
			}
			number, found := find(*text, s.held[slot], held[0], held[1], s.held[1-slot])
			if !found {
				number = s.next
				s.next++
				message = append(message, *text)
			}
			held[slot][len(*text)] = append(held[slot][len(*text)], sentText{*text, number})
			head.Texts[slot][name] = number
			delete(hollow.Files, name)
		}
	}
	s.held = held
	encoded, _ := json.Marshal(head) // plain data cannot fail
	message[0] = string(encoded)
	return message
}

func find(text string, among ...sentTexts) (number int, found bool) {
	for _, texts := range among {
		sameLength := texts[len(text)]
		if i := slices.IndexFunc(sameLength, func(sent sentText) bool { return sent.text == text }); i >= 0 {
			return sameLength[i].number, true
		}
	}
	return 0, false
}

// Receiver reads the messages of one Sender.
type Receiver struct {
	held [slots]map[int]string
}

// Unpack returns the request. A file that has not changed is the very string that
// it was before, so the engine's caches recognise it at no cost.
func (r *Receiver) Unpack(message Message) (api.Request, error) {
	var head header
	if err := json.Unmarshal([]byte(message[0]), &head); err != nil {
		return api.Request{}, fmt.Errorf("reading a request: %w", err)
	}
	held, fresh := r.held, message[1:]
	for slot, hollow := range stacksOf(&head.Request) {
		if hollow == nil {
			continue
		}
		held[slot] = make(map[int]string, len(head.Texts[slot]))
		for name, number := range head.Texts[slot] {
			text, found := r.text(number, head.First, fresh)
			if !found {
				return api.Request{}, fmt.Errorf("reading a request: the text of %s was never sent", name)
			}
			held[slot][number], hollow.Files[name] = text, &text
		}
	}
	r.held = held
	return head.Request, nil
}

func (r *Receiver) text(number, first int, fresh []string) (string, bool) {
	if i := number - first; i >= 0 && i < len(fresh) {
		return fresh[i], true
	}
	for _, texts := range r.held {
		if text, found := texts[number]; found {
			return text, true
		}
	}
	return "", false
}
