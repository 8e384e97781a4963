package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"canvass/session/api"
	"canvass/session/api/uimessage"
)

const (
	conversationDir = "conversations"
	maxTitleRunes   = 60
)

// Conversations keeps chats. Each is a small description, which a listing
// reads, and a file with one message on each line.
type Conversations struct {
	docs *Folder
	busy sync.Map // the ids that this process is answering in
}

// NewConversations returns the conversations in a folder.
func NewConversations(docs *Folder) *Conversations { return &Conversations{docs: docs} }

func conversationFile(id, suffix string) string { return conversationDir + "/" + id + suffix }

// Create adds an empty conversation.
func (c *Conversations) Create(title string) (api.Conversation, error) {
	at := Now()
	conversation := api.Conversation{ID: uuid.NewString(), Title: shortTitle(title), CreatedAt: at, UpdatedAt: at}
	return conversation, c.docs.WriteJSON(conversationFile(conversation.ID, ".json"), conversation)
}

func shortTitle(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if runes := []rune(first); len(runes) > maxTitleRunes {
		return strings.TrimSpace(string(runes[:maxTitleRunes-1])) + "…"
	}
	return first
}

// List returns them, the last updated first. One whose description is damaged
// is listed without a title, so that it hides neither itself nor the others.
func (c *Conversations) List() ([]api.Conversation, error) {
	ids, err := c.docs.List(conversationDir, ".json")
	list := []api.Conversation{}
	for _, id := range ids {
		if conversation, err := c.get(id); err == nil {
			list = append(list, conversation)
		}
	}
	slices.SortStableFunc(list, func(a, b api.Conversation) int { return b.UpdatedAt.Compare(a.UpdatedAt) })
	return list, err
}

func (c *Conversations) get(id string) (api.Conversation, error) {
	var conversation api.Conversation
	if !api.IsUUID(id) || errors.Is(c.docs.ReadJSON(conversationFile(id, ".json"), &conversation), fs.ErrNotExist) {
		return conversation, api.Errorf(api.NotFound, "there is no conversation %q", id)
	}
	conversation.ID = id
	return conversation, nil
}

// Messages returns a conversation's messages, oldest first.
func (c *Conversations) Messages(id string) ([]uimessage.Message, error) {
	if _, err := c.get(id); err != nil {
		return nil, err
	}
	lines, err := c.lines(id)
	messages := make([]uimessage.Message, len(lines))
	for i, line := range lines {
		if err := json.Unmarshal(line, &messages[i]); err != nil {
			return nil, fmt.Errorf("line %d of %s is damaged; mend or delete it: %w", i+1, c.docs.join(conversationFile(id, ".jsonl")), err)
		}
	}
	return messages, err
}

func (c *Conversations) lines(id string) ([][]byte, error) {
	data, err := c.docs.Read(conversationFile(id, ".jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return bytes.FieldsFunc(data, func(r rune) bool { return r == '\n' }), err
}

// lineID returns the id of the message on a line, which is its first key.
func lineID(line []byte) string {
	id, _, _ := bytes.Cut(bytes.TrimPrefix(line, []byte(`{"id":"`)), []byte(`"`))
	return string(id)
}

// Put upserts messages: a known id is replaced where it stands, and a new one is appended.
func (c *Conversations) Put(ctx context.Context, id string, messages ...uimessage.Message) error {
	conversation, err := c.get(id)
	if err != nil {
		return err
	}
	name := conversationFile(id, ".jsonl")
	unlock, err := c.docs.Lock(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	lines, err := c.lines(id)
	if err != nil {
		return err
	}
	places := make(map[string]int, len(lines))
	for i, line := range lines {
		places[lineID(line)] = i
	}
	changed := false
	for _, m := range messages {
		i, known := places[m.ID]
		if !known {
			i, places[m.ID], lines = len(lines), len(lines), append(lines, nil)
		}
		if line := uimessage.JSON(m); !bytes.Equal(line, lines[i]) {
			lines[i], changed = line, true
		}
		if conversation.Title == "" && m.Role == uimessage.User {
			conversation.Title = shortTitle(m.Text())
		}
	}
	if !changed {
		return nil
	}
	data := bytes.Join(append(lines, nil), []byte("\n"))
	if len(data) > maxDocumentSize {
		return api.Errorf(api.PayloadTooLarge, "the conversation has reached the limit of %d MB; start a new one", maxDocumentSize>>20)
	}
	if err := c.docs.Write(name, data); err != nil {
		return err
	}
	conversation.UpdatedAt = Now()
	return c.docs.WriteJSON(conversationFile(id, ".json"), conversation)
}

// Claim makes the caller the only one to answer in a conversation, in any
// process, or fails with ConversationBusy. The system releases the claim of a
// process that dies, so none is ever stale.
func (c *Conversations) Claim(id string) (release func(), err error) {
	if _, err := c.get(id); err != nil {
		return nil, err
	}
	busy := api.Errorf(api.ConversationBusy, "this conversation is being answered elsewhere; wait for that, or start a new one")
	if _, taken := c.busy.LoadOrStore(id, true); taken {
		return nil, busy
	}
	if c.docs.InMemory() {
		return func() { c.busy.Delete(id) }, nil
	}
	path, err := c.docs.Prepare(conversationFile(id, ".turn"))
	if err != nil {
		c.busy.Delete(id)
		return nil, err
	}
	lock := flock.New(path)
	// On a file system without locks the claim holds within this process alone.
	if held, err := lock.TryLock(); !held && err == nil {
		c.busy.Delete(id)
		return nil, busy
	}
	return func() {
		_ = lock.Unlock() // it ends with the process at the latest
		c.busy.Delete(id)
	}, nil
}
