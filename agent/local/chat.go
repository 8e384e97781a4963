package local

import (
	"context"
	"fmt"
	"sync"

	"canvass/agent"
	"canvass/agent/model"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/store"
)

// chats is what a backend needs to chat.
type chats struct {
	*store.Conversations
	agent func() (*agent.Agent, error) // made on first use
}

func (b *Backend) newChats() chats {
	return chats{store.NewConversations(b.store.Docs()), sync.OnceValues(func() (*agent.Agent, error) {
		m, err := b.model()
		if err != nil {
			return nil, err
		}
		return agent.New(m, b, b.opts.Questionnaire), nil
	})}
}

// model returns the user's model, or an error with the code ModelNotConfigured.
func (b *Backend) model() (model.Model, error) {
	if b.opts.Model == nil {
		return nil, model.NotConfigured()
	}
	m, err := b.opts.Model()
	if err != nil {
		return nil, api.Errorf(api.ModelNotConfigured, "%v", err)
	}
	return m, nil
}

// Model says which model answers.
func (b *Backend) Model(context.Context) (api.Model, error) {
	m, err := b.model()
	if err != nil {
		return api.Model{}, err
	}
	return m.Describe(), nil
}

// Conversations lists them, the last updated first.
func (b *Backend) Conversations(context.Context) ([]api.Conversation, error) { return b.chats.List() }

// CreateConversation adds an empty one.
func (b *Backend) CreateConversation(_ context.Context, req api.NewConversation) (api.Conversation, error) {
	return b.chats.Create(req.Title)
}

// Messages returns a conversation's messages.
func (b *Backend) Messages(_ context.Context, conversationID string) ([]uimessage.Message, error) {
	return b.chats.Messages(conversationID)
}

// PutMessages upserts messages, unless the conversation is being answered.
func (b *Backend) PutMessages(ctx context.Context, conversationID string, messages []uimessage.Message) error {
	if err := api.CheckMessages(messages); err != nil {
		return err
	}
	release, err := b.chats.Claim(conversationID)
	if err != nil {
		return err
	}
	defer release()
	return b.chats.Put(ctx, conversationID, messages...)
}

// Chat streams the agent's answer.
func (b *Backend) Chat(ctx context.Context, req api.ChatRequest, emit func(uimessage.Chunk) error) error {
	if err := api.CheckMessages(req.Messages); err != nil {
		return err
	}
	release, err := b.chats.Claim(req.ConversationID)
	if err != nil {
		return err
	}
	// A client may continue as soon as it has the last chunk, so the claim ends before that.
	release = sync.OnceFunc(release)
	defer release()
	a, err := b.chats.agent()
	if err != nil {
		return err
	}
	keep := func(messages ...uimessage.Message) error {
		return b.chats.Put(context.WithoutCancel(ctx), req.ConversationID, messages...)
	}
	if err := keep(req.Messages...); err != nil {
		return fmt.Errorf("the message was not sent, because the conversation cannot be stored: %w", err)
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(b.life, cancel)()
	answer := uimessage.NewReducer(agent.Continued(req.Messages))
	var clientErr error
	send := func(c uimessage.Chunk) {
		if clientErr == nil {
			if clientErr = emit(c); clientErr != nil {
				cancel()
			}
		}
	}
	a.Answer(ctx, req.Messages, answer.Message, func(c uimessage.Chunk) {
		_ = answer.Apply(c) // the agent's chunks are always in order
		last := c.Type == uimessage.Finish || c.Type == uimessage.Abort
		if (last || c.Type == uimessage.FinishStep) && len(answer.Message.Parts) > 0 {
			if err := keep(answer.Message); err != nil && last {
				send(uimessage.Chunk{Type: uimessage.Error, ErrorText: "the answer cannot be stored: " + err.Error()})
			}
		}
		if last {
			release()
		}
		send(c)
	})
	return clientErr
}
