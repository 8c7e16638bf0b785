package client

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/wasm/serve"
	"github.com/confblame/confblame/wasm/wire"
	"github.com/google/go-cmp/cmp"
)

// fakeWorker replies, when told to, with the text of the file "a".
type fakeWorker struct {
	onReply  func([]byte)
	die      func(string)
	receiver wire.Receiver
	inbox    []wire.Message
	stopped  bool
}

func (w *fakeWorker) post(message wire.Message) { w.inbox = append(w.inbox, message) }
func (w *fakeWorker) stop()                     { w.stopped = true }

func (w *fakeWorker) reply(t *testing.T) {
	t.Helper()
	request, err := w.receiver.Unpack(w.inbox[0])
	if err != nil {
		t.Fatal(err)
	}
	w.inbox = w.inbox[1:]
	w.onReply(serve.Encode(api.Reply{Export: &api.Export{Text: *request.Stack.Files["a"]}}))
}

type rig struct {
	client  *Client
	stack   stack.Stack
	workers []*fakeWorker
	answers []string
}

func newRig() *rig {
	r := &rig{}
	r.client = &Client{start: func(onReply func([]byte), onDeath func(string)) worker {
		w := &fakeWorker{onReply: onReply, die: onDeath}
		r.workers = append(r.workers, w)
		return w
	}}
	return r
}

func (r *rig) ask(text string) {
	r.stack.SetText("a", text)
	r.client.Ask(api.Request{Stack: &r.stack}, func(reply api.Reply) {
		if reply.Error != "" {
			r.answers = append(r.answers, strings.TrimSuffix(reply.Error, " and was restarted. Your text is unchanged."))
		} else {
			r.answers = append(r.answers, reply.Export.Text)
		}
	})
}

func (r *rig) expect(t *testing.T, answers ...string) {
	t.Helper()
	if diff := cmp.Diff(answers, r.answers); diff != "" {
		t.Error(diff)
	}
}

func TestAnswersComeInOrderForTheStackAsAsked(t *testing.T) {
	r := newRig()
	r.ask("one")
	r.ask("two")
	r.ask("three")
	for range 3 {
		r.workers[0].reply(t)
	}
	r.expect(t, "one", "two", "three")
}

func TestADeadWorkerIsReplacedAndGetsEveryTextAgain(t *testing.T) {
	r := newRig()
	r.ask("one")
	r.workers[0].reply(t)
	r.ask("one")
	r.workers[0].die("out of memory")
	r.workers[1].reply(t)
	r.expect(t, "one", "one")
}

func TestARequestThatKillsTwoWorkersFails(t *testing.T) {
	r := newRig()
	r.ask("poison")
	r.ask("next")
	r.workers[0].die("boom")
	r.workers[0].die("late")
	r.workers[1].die("boom")
	r.workers[2].reply(t)
	r.expect(t, "The engine stopped (boom)", "next")
}

func TestAStuckWorkerIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig()
		r.ask("slow")
		r.ask("next")
		time.Sleep(patience + time.Second)
		synctest.Wait()
		if !r.workers[0].stopped {
			t.Error("the stuck worker still runs")
		}
		r.workers[0].reply(t)
		r.workers[1].reply(t)
		time.Sleep(time.Hour)
		r.expect(t, "The engine gave no answer in 30s", "next")
	})
}
