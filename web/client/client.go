// Package client is the page's side of the WebAssembly boundary: the engine in its
// worker, and what the site around the page offers.
//
// Callbacks run inside a JavaScript event. They must not block, and reach a
// component through ctx.Dispatch.
package client

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/wasm/wire"
)

// A worker counts as stuck after far more time than a slow device needs.
const (
	patience       = 30 * time.Second
	patiencePerMiB = 5 * time.Second
)

// worker runs one engine. It gives one reply to each message, or dies.
type worker interface {
	post(wire.Message)
	stop()
}

type startFunc func(onReply func([]byte), onDeath func(reason string)) worker

type question struct {
	request api.Request
	done    func(api.Reply)
	retried bool
}

// Client asks the engine one request at a time, and replaces a worker that is stuck or dead.
type Client struct {
	start startFunc

	mutex sync.Mutex
	// queue holds the unanswered questions. The first is with the worker.
	queue   []*question
	current *connection
}

// connection is one worker's life. Events from an earlier one are ignored.
type connection struct {
	worker   worker
	sender   wire.Sender
	deadline *time.Timer
}

// New returns a client. Outside a browser there is no worker, and nothing is answered.
func New() *Client { return &Client{start: startWorker} }

// Ask calls done once, later, in the order of asking. The caller may change the
// request's stacks as soon as Ask returns.
func (c *Client) Ask(request api.Request, done func(api.Reply)) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.queue = append(c.queue, &question{request: wire.Snapshot(request), done: done})
	if len(c.queue) == 1 {
		c.sendFirst()
	}
}

func (c *Client) sendFirst() {
	if c.current == nil {
		fresh := &connection{}
		fresh.worker = c.start(
			func(reply []byte) { c.settle(fresh, decode(reply), answered) },
			func(reason string) { c.settle(fresh, failure("stopped ("+reason+")"), died) },
		)
		c.current = fresh
	}
	link, request := c.current, c.queue[0].request
	limit := patience + time.Duration(wire.TextBytes(request)>>20)*patiencePerMiB
	link.deadline = time.AfterFunc(limit, func() { c.settle(link, failure("gave no answer in "+limit.String()), stuck) })
	link.worker.post(link.sender.Pack(request))
}

type outcome int

const (
	answered outcome = iota
	died
	stuck
)

// settle ends the worker's turn at the first question.
func (c *Client) settle(link *connection, reply api.Reply, how outcome) {
	if finished := c.advance(link, how); finished != nil {
		finished.done(reply)
	}
}

// advance sends the next question and returns the one that is finished, if any.
func (c *Client) advance(link *connection, how outcome) (finished *question) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if link != c.current {
		return nil
	}
	link.deadline.Stop()
	if how != answered {
		link.worker.stop()
		c.current = nil
	}
	if len(c.queue) == 0 {
		return nil
	}
	// The death may be due to what the worker held from earlier, so a new one gets one try.
	if first := c.queue[0]; how == died && !first.retried {
		first.retried = true
	} else {
		finished, c.queue[0], c.queue = first, nil, c.queue[1:]
	}
	if len(c.queue) > 0 {
		c.sendFirst()
	}
	return finished
}

func decode(encoded []byte) (reply api.Reply) {
	if err := json.Unmarshal(encoded, &reply); err != nil {
		return api.Reply{Error: "The engine's answer could not be read: " + err.Error()}
	}
	return reply
}

func failure(what string) api.Reply {
	return api.Reply{Error: "The engine " + what + " and was restarted. Your text is unchanged."}
}
