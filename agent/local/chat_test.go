package local_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"

	"canvass/agent/local"
	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/testenv"
)

// chatting is a backend with a scripted model and one conversation.
type chatting struct {
	*local.Backend
	tb           testing.TB
	model        *modeltest.Server
	conversation string
}

func startChatting(tb testing.TB) chatting {
	tb.Helper()
	server, program := modeltest.Start(tb, model.Responses), filepath.Join(tb.TempDir(), "survey.xml")
	if err := os.WriteFile(program, []byte("<survey/>"), 0o644); err != nil {
		tb.Fatal(err)
	}
	b, err := local.Open(program, local.Options{Model: func() (model.Model, error) { return server.Model(), nil }})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(b.Close)
	conversation, err := b.CreateConversation(tb.Context(), api.NewConversation{})
	if err != nil {
		tb.Fatal(err)
	}
	return chatting{b, tb, server, conversation.ID}
}

func (c chatting) request() api.ChatRequest {
	hello := uimessage.Message{ID: uuid.NewString(), Role: uimessage.User, Parts: []uimessage.Part{{Type: uimessage.TextPart, Text: "Hello"}}}
	return api.ChatRequest{ConversationID: c.conversation, Messages: []uimessage.Message{hello}}
}

// wantTool has the model call a server tool, and checks what it is told.
func (c chatting) wantTool(name, arguments, want string) {
	c.tb.Helper()
	c.model.Add(modeltest.Call(name, arguments), modeltest.Say("Done."))
	r := uimessage.NewReducer(uimessage.Message{})
	if err := errors.Join(c.Chat(c.tb.Context(), c.request(), r.Apply), r.Err()); err != nil {
		c.tb.Fatal(err)
	}
	if got := c.model.Last().Result(); !strings.Contains(got, want) {
		c.tb.Errorf("%s %s gave %.600q, want %q", name, arguments, got, want)
	}
}

func (c chatting) add(name string, data []byte) {
	c.tb.Helper()
	if _, err := c.AddFile(c.tb.Context(), api.Upload{Name: name, Data: data}); err != nil {
		c.tb.Fatal(err)
	}
}

func TestTheAgentsFileTools(t *testing.T) {
	c := startChatting(t)
	c.add("q.docx", testenv.Read(t, filepath.Join(testenv.Studies(t), "brand-tracker", "questionnaire.docx")))
	c.add("long.txt", []byte(strings.Repeat("filler line\r\n", 2000)+"the end ?key=abc123\r\n"))
	private := filepath.Join(c.Store().Dir(), "private.txt")
	if err := os.WriteFile(private, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][3]string{
		{api.ReadFileTool, `{"name":"q.docx"}`, "TERMINATE"},
		{api.ReadFileTool, `{"name":"long.txt","find":"THE END"}`, "page 3 of 3"},
		{api.ReadFileTool, `{"name":"long.txt","page":3}`, "key=__MASKED__"},
		{api.ReadFileTool, `{"name":"long.txt","page":4}`, "ends at page 3"},
		{api.ReadFileTool, `{"name":"private.txt"}`, "has no file"},
		{api.WriteFileTool, `{"name":"private.txt","content":"x"}`, "Error"},
		{api.WriteFileTool, `{"name":"survey.xml","content":"x"}`, "Error"},
		{api.WriteFileTool, `{"name":"../out.txt","content":"x"}`, "Error"},
		{api.WriteFileTool, `{"name":"q.docx","content":"x"}`, "not a text file"},
		{api.WriteFileTool, `{"name":"long.txt","content":"?key=__MASKED__"}`, "hidden from you"},
		{api.WriteFileTool, `{"name":"long.txt","content":"a\nb\n"}`, `"size":6`},
		{api.WriteFileTool, `{"name":"a.csv","content":"x"}`, "use write_survey_spreadsheet"},
		{api.WriteSpreadsheetTool, `{"name":"quota.xls","sheets":[{"name":"Defines","rows":[["a","plus"]]},{"name":"Age","rows":[["007"],["x"],["y"]]}]}`, "spreadsheet"},
		{api.WriteSpreadsheetTool, `{"name":"quota.xls","sheets":[{"name":"age","start_row":2,"rows":[["=1+1"]]}]}`, "spreadsheet"},
		{api.ReadSpreadsheetTool, `{"name":"quota.xls"}`, `[["a","plus"]]},{"name":"Age","total_rows":3,"start_row":1,"rows":[["007"],["=1+1"],["y"]]`},
		{api.ReadSpreadsheetTool, `{"name":"quota.xls","sheet":"x"}`, "its sheets are: Defines, Age"},
		{api.ReadFileTool, `{"name":"quota.xls"}`, "use read_survey_spreadsheet"},
		{api.ListFilesTool, ``, `"name":"quota.xls","kind":"spreadsheet"`},
		{api.GetQuestionnaireTool, `{}`, "null"},
		{api.SetQuestionnaireTool, `{"file_id":"q.docx"}`, `"revision":1`},
		{api.SetQuestionnaireTool, `{"file_id":"q.docx"}`, `"revision":1`},
		{api.GetQuestionnaireTool, `{}`, `"file_name":"q.docx"`},
	} {
		c.wantTool(step[0], step[1], step[2])
	}
	if string(testenv.Read(t, private))+string(testenv.Read(t, c.Store().Program())) != "mine<survey/>" {
		t.Error("a file that was not added was written")
	}
}

func TestAClientThatLeavesKeepsWhatWasSaid(t *testing.T) {
	c := startChatting(t)
	c.model.Add(modeltest.Reply{Text: "So far", Hold: make(chan struct{})})
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	_ = c.Chat(ctx, c.request(), func(chunk uimessage.Chunk) error {
		if chunk.Type == uimessage.TextDelta {
			if err := c.Chat(ctx, c.request(), nil); !api.HasCode(err, api.ConversationBusy) {
				t.Errorf("a second stream gave %v", err)
			}
			leave()
		}
		return nil
	})
	messages, err := c.Messages(t.Context(), c.conversation)
	if err != nil || len(messages) != 2 || messages[1].Text() != "So far" {
		t.Errorf("stored %s, %v", uimessage.JSON(messages), err)
	}
	if list, _ := c.Conversations(t.Context()); list[0].Title != "Hello" {
		t.Errorf("conversations: %+v", list)
	}
}

func TestARequestEndsAfter32Steps(t *testing.T) {
	c := startChatting(t)
	c.model.Always(func(modeltest.Request) modeltest.Reply { return modeltest.Call(api.ListFilesTool, "{}") })
	r := uimessage.NewReducer(uimessage.Message{})
	if err := c.Chat(t.Context(), c.request(), r.Apply); err != nil || r.Err() == nil || len(c.model.Requests()) != 32 {
		t.Errorf("%v, %v after %d steps", err, r.Err(), len(c.model.Requests()))
	}
}

func TestBadChatRequestsAreRefused(t *testing.T) {
	c := startChatting(t)
	for name, spoil := range map[string]func(*api.ChatRequest){
		"there are no messages": func(r *api.ChatRequest) { r.Messages = nil },
		"not a UUID":            func(r *api.ChatRequest) { r.Messages[0].ID = "m1" },
		"user or assistant":     func(r *api.ChatRequest) { r.Messages[0].Role = uimessage.System },
		"no conversation":       func(r *api.ChatRequest) { r.ConversationID = "../survey" },
	} {
		req := c.request()
		spoil(&req)
		if err := c.Chat(t.Context(), req, nil); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want %q", err, name)
		}
	}
}

// BenchmarkChatRequest is what the backend adds to each step of a long conversation.
func BenchmarkChatRequest(b *testing.B) {
	for _, messages := range []int{200, 2000} {
		b.Run(fmt.Sprint(messages, "_messages"), func(b *testing.B) {
			c := startChatting(b)
			c.model.Always(func(modeltest.Request) modeltest.Reply { return modeltest.Say("Done.") })
			req := c.request()
			for len(req.Messages) < messages {
				next := c.request().Messages[0]
				next.Parts[0].Text = strings.Repeat(`<row label="r1" cond="Q1.r2">An option</row>`+"\n", 20)
				req.Messages = append(req.Messages, next)
			}
			for b.Loop() {
				if err := c.Chat(b.Context(), req, func(uimessage.Chunk) error { return nil }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestASheetWrittenUnderAnotherCaseKeepsTheOthers(t *testing.T) {
	c := startChatting(t)
	c.wantTool(api.WriteSpreadsheetTool, `{"name":"quota.xls","sheets":[{"name":"Defines","rows":[["male"]]}]}`, "quota.xls")
	c.wantTool(api.WriteSpreadsheetTool, `{"name":"Quota.xls","sheets":[{"name":"Age","rows":[["young"]]}]}`, "quota.xls")
	c.wantTool(api.ReadSpreadsheetTool, `{"name":"quota.xls"}`, "male")
}
