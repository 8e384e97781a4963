package agent

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"canvass/agent/model"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/secret"
)

// maxInlineText bounds an attachment that is given as text inside a message.
const maxInlineText = 48 << 10

// input returns a conversation as the model reads it.
func (a *Agent) input(ctx context.Context, history []uimessage.Message) []model.Item {
	var items []model.Item
	for _, m := range history {
		if m.Role == uimessage.User {
			items = append(items, a.userItem(ctx, m))
		} else {
			items = appendAnswer(items, m)
		}
	}
	return items
}

// appendAnswer gives each step as what the model said, then the results.
func appendAnswer(items []model.Item, m uimessage.Message) []model.Item {
	var results []model.Item
	for _, p := range m.Parts {
		switch {
		case p.Type == uimessage.StepStartPart:
			items, results = append(items, results...), nil
		case p.Type == uimessage.TextPart && p.Text != "":
			items = append(items, model.Item{Kind: model.AssistantText, Text: p.Text, Replay: replayOf(p)})
		case p.Type == uimessage.ReasoningPart:
			items = append(items, model.Item{Kind: model.Reasoning, Text: p.Text, Replay: replayOf(p)})
		case p.Tool() != "":
			call := model.Item{Kind: model.ToolCall, CallID: p.ToolCallID, Tool: p.Tool(), Text: string(p.Input)}
			items, results = append(items, call), append(results, model.Result(call, resultOf(p)))
		}
	}
	return append(items, results...)
}

// resultOf shows a call without a result as failed, so that a crash cannot
// leave a history that no model accepts.
func resultOf(p uimessage.Part) string {
	if p.State == uimessage.OutputAvailable {
		return uimessage.Plain(p.Output)
	}
	return failed(cmp.Or(p.ErrorText, api.InterruptedCall))
}

func (a *Agent) userItem(ctx context.Context, m uimessage.Message) model.Item {
	var lines []string
	var files []model.File
	for _, p := range m.Parts {
		switch p.Type {
		case uimessage.TextPart:
			lines = append(lines, p.Text)
		case api.SurveyFilePart:
			var ref api.FileRef
			if json.Unmarshal(p.Data, &ref) == nil {
				lines = append(lines, fmt.Sprintf("[Attached survey file %q, %s, file_id %s]", ref.Name, ref.ContentType, ref.FileID))
			}
		case uimessage.FilePart:
			file := model.File{Name: cmp.Or(p.Filename, "attachment"), MediaType: p.MediaType, DataURL: p.URL}
			file.Text = func() string { return a.attachmentText(ctx, file) }
			switch {
			case !strings.HasPrefix(p.URL, "data:"):
				lines = append(lines, fmt.Sprintf("[%q was attached as a link, which cannot be opened]", file.Name))
			case api.ModelReads(p.MediaType):
				lines, files = append(lines, fmt.Sprintf("[Attached %q]", file.Name)), append(files, file)
			default:
				lines = append(lines, fmt.Sprintf("<attachment name=%q>\n%s\n</attachment>", file.Name, file.Text()))
			}
		}
	}
	return model.User(strings.Join(lines, "\n"), files...)
}

func (a *Agent) attachmentText(ctx context.Context, f model.File) string {
	_, encoded, _ := strings.Cut(f.DataURL, ";base64,")
	data, err := base64.StdEncoding.DecodeString(encoded)
	text := ""
	if err == nil {
		text, err = a.documents.text(ctx, f.Name, data)
	}
	if err != nil {
		return fmt.Sprintf("[It cannot be read: %v]", err)
	}
	if pages := paginate(secret.Hide(text), maxInlineText); len(pages) > 1 {
		return pages[0] + "\n[It goes on. If it is a survey file too, read_survey_file gives the rest.]"
	}
	return text
}
