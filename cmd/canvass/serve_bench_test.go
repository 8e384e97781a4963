//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"canvass/agent/local"
	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/session/api/client"
	"canvass/session/api/uimessage"
	"canvass/survey/testenv"
)

func serveRelease(b *testing.B, d desk, env ...string) *served {
	b.Helper()
	d.env = append(append(d.env, serverKey), env...)
	return serve(d, releaseBinary(b))
}

func (s *served) connect(id string) (*client.Client, api.Backend) {
	_, key, _ := strings.Cut(serverKey, "=")
	c, first, err := client.New(s.url, client.Credentials{Key: key})
	if err != nil {
		s.tb.Fatal(err)
	}
	backend, _ := c.Backend(s.tb.Context(), cmp.Or(id, first))
	return c, backend
}

// BenchmarkRemoteRead reads the tip of a usual program and of one ten times as
// long. What HTTP adds is the difference between the two backends.
func BenchmarkRemoteRead(b *testing.B) {
	for _, lines := range []int{2_000, 20_000} {
		d := newDesk(b, largeProgram(lines, 0))
		embedded, err := local.Open(filepath.Join(d.dir, programName), local.Options{})
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(embedded.Close)
		_, remote := serveRelease(b, d).connect("")
		for name, backend := range map[string]api.Backend{"embedded": embedded, "http": remote} {
			b.Run(fmt.Sprintf("%d/%s", lines, name), func(b *testing.B) {
				var times []time.Duration
				for b.Loop() {
					began := time.Now()
					if _, err := backend.Tip(b.Context()); err != nil {
						b.Fatal(err)
					}
					times = append(times, time.Since(began))
				}
				reportPercentile(b, times, 50, "median-ms")
			})
		}
	}
}

// BenchmarkFiftyClients has 50 clients on 5 surveys chat, audit and save, each
// once an iteration; run it with -benchtime 60s. Any error or lost write fails it.
func BenchmarkFiftyClients(b *testing.B) {
	const clients, surveys = 50, 5
	ctx := b.Context()
	llm := modeltest.Start(b, model.Responses)
	llm.Always(func(modeltest.Request) modeltest.Reply { return modeltest.Say("The routing looks right to me.") })
	s := serveRelease(b, newDesk(b, townSurvey), llm.Env()...)
	catalog, _ := s.connect("")
	study := filepath.Join(testenv.Studies(b), "brand-tracker")
	users := make([]*loadUser, clients)
	for i := range users {
		u := &loadUser{name: fmt.Sprint("user ", i)}
		var err error
		if users[i] = u; i < surveys {
			var created api.Survey
			created, err = catalog.CreateSurvey(ctx, api.NewSurvey{Name: u.name, Platform: api.Decipher, Content: string(testenv.Read(b, filepath.Join(study, "faulty.xml")))})
			u.survey = created.ID
		}
		_, u.Backend = s.connect(users[i%surveys].survey)
		_, qErr := u.UploadQuestionnaire(ctx, "questionnaire.docx", testenv.Read(b, filepath.Join(study, "questionnaire.docx")))
		conversation, chatErr := u.CreateConversation(ctx, api.NewConversation{})
		if u.chat.ConversationID = conversation.ID; cmp.Or(err, qErr, chatErr) != nil {
			b.Fatal(err, qErr, chatErr)
		}
	}
	rounds := 0
	for b.Loop() {
		var all errgroup.Group
		for _, u := range users {
			all.Go(func() error { return u.round(ctx) })
		}
		if err := all.Wait(); err != nil {
			b.Fatal(err)
		}
		rounds++
	}
	for _, u := range users {
		if tip, err := u.Tip(ctx); err != nil || strings.Count(tip.Text, u.mark()) != rounds || len(u.chat.Messages) != 2*rounds {
			b.Errorf("%s has %d saves and %d messages after %d rounds: %v", u.name, strings.Count(tip.Text, u.mark()), len(u.chat.Messages), rounds, err)
		}
	}
	b.ReportMetric(float64(rounds*clients)/b.Elapsed().Seconds(), "rounds/s")
	reportServerMemory(b, s.cmd.Process.Pid)
}

type loadUser struct {
	api.Backend
	name, survey string
	chat         api.ChatRequest
}

func (u *loadUser) mark() string { return "<!-- " + u.name + " -->\n" }

func (u *loadUser) round(ctx context.Context) (err error) {
	u.chat.Messages = append(u.chat.Messages, uimessage.Message{
		ID: uuid.NewString(), Role: uimessage.User, Parts: []uimessage.Part{{Type: uimessage.TextPart, Text: "Is the routing right?"}},
	})
	err = u.Chat(ctx, u.chat, func(c uimessage.Chunk) error {
		if c.Type == uimessage.Error {
			return errors.New(c.ErrorText)
		}
		return nil
	})
	if err == nil {
		u.chat.Messages, err = u.Messages(ctx, u.chat.ConversationID)
	}
	if err == nil {
		_, _, err = api.RunAudit(ctx, u, api.AuditRequest{})
	}
	for err == nil {
		var tip api.Content
		if tip, err = u.Tip(ctx); err != nil {
			break
		}
		if _, err = u.Save(ctx, api.SaveRequest{Text: tip.Text + u.mark(), BaseRevision: tip.Number}); !api.HasCode(err, api.RevisionConflict) {
			break
		}
		err = nil
	}
	return err
}
