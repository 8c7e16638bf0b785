package wire

import (
	"testing"
	"unsafe"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func stackOf(namesAndTexts ...string) *stack.Stack {
	s := &stack.Stack{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		s.SetText(namesAndTexts[i], namesAndTexts[i+1])
	}
	return s
}

func TestOnlyNewTextsAreSent(t *testing.T) {
	var sender Sender
	var receiver Receiver
	var big *byte
	for _, step := range []struct {
		name    string
		request api.Request
		sent    Message
	}{
		{"first", api.Request{Stack: stackOf("big", "a: 1")}, Message{"a: 1"}},
		{"add", api.Request{Stack: stackOf("big", "a: 1", "top", "b: 1")}, Message{"b: 1"}},
		{"no stack", api.Request{Catalog: true}, Message{}},
		{"edit, with a baseline", api.Request{
			Stack: stackOf("big", "a: 1", "top", "b: 2"),
			Diff:  &api.DiffQuery{Against: stackOf("big", "a: 1", "top", "b: 1")},
		}, Message{"b: 2"}},
		{"rename", api.Request{Stack: stackOf("big", "a: 1", "new", "b: 2")}, Message{}},
		{"the baseline is still held", api.Request{Stack: stackOf("big", "a: 1", "top", "b: 1")}, Message{}},
		{"an old edit is not", api.Request{Stack: stackOf("big", "a: 1", "top", "b: 2")}, Message{"b: 2"}},
	} {
		message := sender.Pack(step.request)
		if diff := cmp.Diff(step.sent, message[1:]); diff != "" {
			t.Errorf("%s: %s", step.name, diff)
		}
		// A real message arrives as a copy.
		for i := range message {
			message[i] = string([]byte(message[i]))
		}
		got, err := receiver.Unpack(message)
		if err != nil {
			t.Fatalf("%s: %v", step.name, err)
		}
		if got.Stack == nil {
			continue
		}
		data := unsafe.StringData(*got.Stack.Files["big"])
		if big != nil && data != big {
			t.Errorf("%s: the unchanged file is a new string", step.name)
		}
		big = data
	}
}

func TestAnyRunOfRequestsArrives(t *testing.T) {
	texts := rapid.Ptr(rapid.SampledFrom([]string{"", "a", "b", "ab", "\xff\x00", "é\r\n"}), true)
	stacks := rapid.Custom(func(t *rapid.T) *stack.Stack {
		if rapid.IntRange(0, 3).Draw(t, "absent") == 0 {
			return nil
		}
		return &stack.Stack{Dialect: "dask", Files: rapid.MapOf(rapid.SampledFrom([]string{"x", "y", "z/"}), texts).Draw(t, "files")}
	})
	rapid.Check(t, func(t *rapid.T) {
		var sender Sender
		var receiver Receiver
		for range rapid.IntRange(1, 10).Draw(t, "requests") {
			want := api.Request{Why: "k", Stack: stacks.Draw(t, "stack"), Diff: &api.DiffQuery{Against: stacks.Draw(t, "against")}}
			got, err := receiver.Unpack(sender.Pack(want))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func TestALostMessageIsAnError(t *testing.T) {
	var sender Sender
	request := api.Request{Stack: stackOf("a", "text")}
	sender.Pack(request)
	if _, err := new(Receiver).Unpack(sender.Pack(request)); err == nil {
		t.Error("got a request whose text was never received")
	}
}
