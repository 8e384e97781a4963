package server

import (
	"context"
	"net/http"
	"reflect"
	"sync"
	"time"

	"canvass/session/api"
	"canvass/session/api/uimessage"
)

const (
	linesType  = "application/x-ndjson"
	eventsType = "text/event-stream"
	// heartbeat keeps proxies and clients from giving up on a quiet stream.
	heartbeat = 15 * time.Second
)

func runEndpoints() []endpoint {
	var all []endpoint
	for _, kind := range []api.RunKind{api.AuditRun, api.DiscoveryRun, api.TestRun, api.RegressionRun} {
		all = append(all,
			get(kind.Route(), "Report a run's state", func(c *call) (api.Run, error) {
				run, err := c.Run(c.ctx, kind, c.path("run"))
				return c.located(kind, run), err
			}),
			plain(kind.CancelRoute(), http.StatusOK, "Stop a run, which keeps its results so far", func(c *call) (api.Run, error) {
				run, err := c.CancelRun(c.ctx, kind, c.path("run"))
				return c.located(kind, run), err
			}),
			endpoint{
				route: kind.StreamRoute(), summary: "Replay a run's chunks and follow it", status: http.StatusOK,
				query: []string{"start_index"}, out: body{mediaType: linesType, shape: reflect.TypeFor[api.Chunk]()},
				serve: func(c *call) error { return c.streamRun(kind) },
			})
	}
	return all
}

// located gives a run the address of its stream.
func (c *call) located(kind api.RunKind, run api.Run) api.Run {
	run.StreamURL = kind.StreamRoute().Path(c.path("survey"), run.WorkflowID)
	return run
}

func (c *call) streamRun(kind api.RunKind) error {
	start, err := c.queryNumber("start_index", 0, 0)
	if err != nil {
		return err
	}
	if _, err := c.Run(c.ctx, kind, c.path("run")); err != nil {
		return err
	}
	c.answer.Header().Set("Content-Type", linesType)
	c.answer.Header().Set("X-Accel-Buffering", "no")
	c.answer.WriteHeader(http.StatusOK)
	if err := c.answer.FlushError(); err != nil {
		return err
	}
	turn, stop := c.keepAlive("\n")
	defer stop()
	return c.StreamRun(c.ctx, kind, c.path("run"), start, func(chunk api.Chunk) error {
		turn.Lock()
		defer turn.Unlock()
		return c.flush(string(chunk.Line) + "\n")
	})
}

func (c *call) flush(text string) error {
	if _, err := c.answer.Write([]byte(text)); err != nil {
		return err
	}
	return c.answer.FlushError()
}

// keepAlive writes beat now and then, once the answer has begun, until stop is
// called. Every other writer takes its turn.
func (c *call) keepAlive(beat string) (turn *sync.Mutex, stop func()) {
	ctx, cancel := context.WithCancel(c.ctx)
	var beating sync.WaitGroup
	turn = new(sync.Mutex)
	beating.Go(func() {
		for ticks := time.Tick(heartbeat); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			turn.Lock()
			if c.answer.status != 0 {
				_ = c.flush(beat) // a client that has gone ends the request's context
			}
			turn.Unlock()
		}
	})
	return turn, func() { cancel(); beating.Wait() }
}

func chatEndpoints() []endpoint {
	return []endpoint{
		get(api.RouteModel, "Name the model that answers",
			func(c *call) (api.Model, error) { return c.Model(c.ctx) }),
		list(api.RouteConversations, "List the conversations, the last updated first", func(v api.Conversation) string { return v.ID },
			func(c *call) ([]api.Conversation, error) { return c.Conversations(c.ctx) }),
		send(api.RouteCreateConversation, http.StatusCreated, "Create a conversation",
			func(c *call, req api.NewConversation) (api.Conversation, error) {
				return c.CreateConversation(c.ctx, req)
			}),
		list(api.RouteMessages, "List a conversation's messages, oldest first", func(m uimessage.Message) string { return m.ID },
			func(c *call) ([]uimessage.Message, error) { return c.Messages(c.ctx, c.path("conversation")) }),
		send(api.RoutePutMessages, http.StatusNoContent, "Upsert messages without calling the model",
			func(c *call, req api.MessagesRequest) (none, error) {
				return none{}, c.PutMessages(c.ctx, c.path("conversation"), req.Messages)
			}, "messages"),
		{
			route: api.RouteChat, summary: "Upsert messages and stream the model's answer", status: http.StatusOK,
			in:    jsonBody[api.ChatRequest]("conversation_id", "messages"),
			out:   body{mediaType: eventsType, shape: reflect.TypeFor[uimessage.Chunk]()},
			serve: (*call).chat,
		},
	}
}

func (c *call) chat() error {
	var req api.ChatRequest
	if err := c.decode(&req, []string{"conversation_id", "messages"}); err != nil {
		return err
	}
	events := uimessage.NewWriter(c.answer)
	turn, stop := c.keepAlive(":\n\n")
	err := c.Chat(c.ctx, req, func(chunk uimessage.Chunk) error {
		turn.Lock()
		defer turn.Unlock()
		return events.Write(chunk)
	})
	if stop(); !events.Started() {
		return err
	}
	if err != nil {
		last := uimessage.Chunk{Type: uimessage.Error, ErrorText: err.Error()}
		if c.ctx.Err() != nil {
			last = uimessage.Chunk{Type: uimessage.Abort} // heard only if it is the server that is stopping
		}
		_ = events.Write(last)
	}
	return events.Close()
}
