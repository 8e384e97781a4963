package client

import (
	"context"
	"io"

	"canvass/session/api"
	"canvass/session/api/uimessage"
)

// Model takes a server that lacks the route to have a model of its own.
func (b *backend) Model(ctx context.Context) (api.Model, error) {
	model, err := call[api.Model](ctx, b.request(api.RouteModel))
	if api.HasCode(err, api.NotFound) {
		return api.Model{Name: "the server's model", Host: b.client.Host()}, nil
	}
	return model, err
}

func (b *backend) Conversations(ctx context.Context) ([]api.Conversation, error) {
	return list[api.Conversation](ctx, b.request(api.RouteConversations))
}

func (b *backend) CreateConversation(ctx context.Context, req api.NewConversation) (api.Conversation, error) {
	return call[api.Conversation](ctx, b.request(api.RouteCreateConversation).with(req))
}

func (b *backend) Messages(ctx context.Context, conversationID string) ([]uimessage.Message, error) {
	return list[uimessage.Message](ctx, b.request(api.RouteMessages, conversationID))
}

func (b *backend) PutMessages(ctx context.Context, conversationID string, messages []uimessage.Message) error {
	return b.request(api.RoutePutMessages, conversationID).with(api.MessagesRequest{Messages: messages}).do(ctx)
}

func (b *backend) Chat(ctx context.Context, req api.ChatRequest, emit func(uimessage.Chunk) error) error {
	_, err := b.request(api.RouteChat).with(req).send(ctx, func(body io.Reader) error { return uimessage.Read(body, emit) })
	return err
}
