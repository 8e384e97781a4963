package api

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"canvass/session/api/uimessage"
)

// Chats holds the survey's conversations and runs the model.
type Chats interface {
	// Model says which model answers, or fails with ModelNotConfigured, whose
	// message says how to set one. It calls no model.
	Model(ctx context.Context) (Model, error)
	// Conversations lists them, the last updated first.
	Conversations(ctx context.Context) ([]Conversation, error)
	CreateConversation(ctx context.Context, req NewConversation) (Conversation, error)
	Messages(ctx context.Context, conversationID string) ([]uimessage.Message, error)
	// PutMessages upserts messages without calling the model: a known id is
	// replaced where it stands, and a new one is appended.
	PutMessages(ctx context.Context, conversationID string, messages []uimessage.Message) error
	// Chat upserts the request's messages and streams the answer to emit, until
	// the model ends or calls a client tool. A refusal comes as an error before
	// any chunk; a later failure comes as an error chunk. However the stream
	// ends, what there is of the answer is stored.
	Chat(ctx context.Context, req ChatRequest, emit func(uimessage.Chunk) error) error
}

// Model names the model behind a backend.
type Model struct {
	Name string `json:"name"`
	Host string `json:"host"` // where requests go
}

// Conversation describes one chat about the survey.
type Conversation struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// NewConversation asks for a conversation. Without a title it takes one from
// its first message.
type NewConversation struct {
	Title string `json:"title,omitempty"`
}

// ChatRequest is a conversation's whole history. If it ends with an assistant
// message, the answer continues that message.
type ChatRequest struct {
	ConversationID string              `json:"conversation_id"`
	Messages       []uimessage.Message `json:"messages"`
}

// IsUUID reports whether id is a UUID in its usual spelling.
func IsUUID(id string) bool { return len(id) == 36 && uuid.Validate(id) == nil }

// CheckMessages refuses messages that a conversation cannot hold.
func CheckMessages(messages []uimessage.Message) error {
	if len(messages) == 0 {
		return Invalidf("messages", "there are no messages")
	}
	for i, m := range messages {
		switch {
		case !IsUUID(m.ID):
			return Invalidf("messages", "the id of message %d is not a UUID", i+1)
		case m.Role != uimessage.User && m.Role != uimessage.Assistant:
			return Invalidf("messages", "the role of message %d must be user or assistant", i+1)
		case m.Role == uimessage.User && len(m.Parts) == 0:
			return Invalidf("messages", "message %d has no parts", i+1)
		}
	}
	return nil
}

// The data parts and chunks.
const (
	// SurveyFilePart attaches a FileRef to a user's message.
	SurveyFilePart = "data-survey-file"
	// NoticeChunk is a transient chunk that carries a ChatNotice.
	NoticeChunk = "data-notice"
)

// FileRef points to a survey file.
type FileRef struct {
	FileID      string `json:"file_id"`
	Name        string `json:"name"`
	ContentType string `json:"content_type"`
}

// ModelReads reports whether a file of this type can be shown to a model as it is.
func ModelReads(mediaType string) bool {
	switch mediaType {
	case "image/png", "image/jpeg", "image/webp", "image/gif", "application/pdf":
		return true
	}
	return false
}

// ChatNotice says why an answer is taking longer, such as a retry.
type ChatNotice struct {
	Text string `json:"text"`
}

// AnswerMetadata is the metadata of an assistant message.
type AnswerMetadata struct {
	Model string `json:"model,omitempty"`
	Usage Usage  `json:"usage,omitzero"`
}

// Usage counts tokens over all the steps of a turn.
type Usage struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// MetadataOf reads a message's metadata. Another server's may have another
// shape, which reads as empty.
func MetadataOf(m uimessage.Message) AnswerMetadata {
	var meta AnswerMetadata
	_ = json.Unmarshal(m.Metadata, &meta)
	return meta
}
