package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"canvass/session/api"
	"canvass/survey/secret"
	"canvass/survey/sheet"
	"canvass/survey/textfile"
)

// pageBytes is how much of a file one call gives.
const pageBytes = 12 << 10

// A tool is one that runs on the backend.
type tool struct {
	api.Tool
	run func(ctx context.Context, input []byte) (any, error)
}

func newTool[In any](name string, run func(context.Context, In) (any, error), description string) tool {
	return tool{api.Declare[In](name, description), func(ctx context.Context, input []byte) (any, error) {
		var in In
		if err := json.Unmarshal(input, &in); err != nil {
			return nil, err
		}
		return run(ctx, in)
	}}
}

func (a *Agent) tools() []tool {
	return []tool{
		newTool(api.ListFilesTool, a.listFiles, "List the files that were added to the survey. The program is not among them."),
		newTool(api.ReadFileTool, a.readFile, "Read a survey file as text, a page at a time: a text file, DOCX or PDF, such as the questionnaire."),
		newTool(api.WriteFileTool, a.writeFile, "Create or wholly replace a text file of the survey. It takes effect at once."),
		newTool(api.ReadSpreadsheetTool, a.readSpreadsheet, "Read an .xls, .xlsx, .csv or .tsv survey file as rows of cells."),
		newTool(api.WriteSpreadsheetTool, a.writeSpreadsheet,
			"Create a spreadsheet, or replace or add the given sheets of one; its other sheets stay. Cells are text and never formulas. It takes effect at once."),
		newTool(api.GetQuestionnaireTool, a.getQuestionnaire, "Say which survey file is the questionnaire; null if none is."),
		newTool(api.SetQuestionnaireTool, a.setQuestionnaire, "Make a survey file the questionnaire. Only for a file that the user calls the questionnaire."),
	}
}

// fileInfo is as much of a file as a model needs.
type fileInfo struct {
	FileID      string         `json:"file_id"`
	Name        string         `json:"name"`
	Kind        api.FileKind   `json:"kind"`
	ContentType string         `json:"content_type"`
	Size        int64          `json:"size"`
	Status      api.FileStatus `json:"status"`
}

func infoOf(f api.File) fileInfo {
	return fileInfo{f.ID, f.Name, f.Kind, f.ContentType, f.Size, f.Status}
}

func (a *Agent) listFiles(ctx context.Context, _ api.NoInput) (any, error) {
	files, err := a.survey.Files(ctx)
	infos := make([]fileInfo, len(files))
	for i, f := range files {
		infos[i] = infoOf(f)
	}
	return map[string]any{"files": infos}, err
}

// file finds a survey file by its id or name. It ignores case, as a write does.
func (a *Agent) file(ctx context.Context, ref string) (api.File, error) {
	files, err := a.survey.Files(ctx)
	if err != nil {
		return api.File{}, err
	}
	names := make([]string, len(files))
	for i, f := range files {
		if names[i] = f.Name; f.ID == ref || strings.EqualFold(f.Name, ref) {
			return f, nil
		}
	}
	return api.File{}, api.Errorf(api.NotFound, "the survey has no file %q; its files are [%.2000s]. For the program, use read_document", ref, strings.Join(names, ", "))
}

// existing returns a file's bytes, or none if the survey has no file of that name.
func (a *Agent) existing(ctx context.Context, name string) ([]byte, error) {
	f, err := a.file(ctx, name)
	if api.HasCode(err, api.NotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return a.survey.FileContent(ctx, f.ID)
}

func (a *Agent) put(ctx context.Context, name string, data []byte) (any, error) {
	f, err := a.survey.AddFile(ctx, api.Upload{Name: name, Data: data, Overwrite: true})
	return infoOf(f), err
}

type readFileInput struct {
	FileID string `json:"file_id,omitempty"`
	Name   string `json:"name,omitempty" doc:"In place of file_id"`
	Page   int    `json:"page,omitempty" doc:"From 1"`
	Find   string `json:"find,omitempty" doc:"Give the first page, from page on, that holds this text"`
}

func (a *Agent) readFile(ctx context.Context, in readFileInput) (any, error) {
	f, data, err := a.content(ctx, in.FileID, in.Name)
	if err != nil {
		return nil, err
	}
	if f.Kind == api.Spreadsheet {
		return nil, fmt.Errorf("%s is a spreadsheet; use %s", f.Name, api.ReadSpreadsheetTool)
	}
	text, err := a.documents.text(ctx, f.Name, data)
	if err != nil {
		return nil, err
	}
	// Masking comes first, since half of a secret cannot be recognised.
	pages := paginate(secret.Hide(text), pageBytes)
	for n := max(in.Page, 1); n <= len(pages); n++ {
		if strings.Contains(strings.ToLower(pages[n-1]), strings.ToLower(in.Find)) {
			return fmt.Sprintf("%s, page %d of %d\n%s", f.Name, n, len(pages), pages[n-1]), nil
		}
	}
	if in.Find != "" {
		return nil, fmt.Errorf("%q is not on pages %d to %d of %s", in.Find, max(in.Page, 1), len(pages), f.Name)
	}
	return nil, fmt.Errorf("%s ends at page %d", f.Name, len(pages))
}

func (a *Agent) content(ctx context.Context, id, name string) (api.File, []byte, error) {
	if id == "" {
		id = name
	}
	f, err := a.file(ctx, id)
	if err != nil {
		return f, nil, err
	}
	data, err := a.survey.FileContent(ctx, f.ID)
	return f, data, err
}

type writeFileInput struct {
	Name    string `json:"name"`
	Content string `json:"content"`
}

// writeFile keeps the encoding and line endings of a file that it replaces.
func (a *Agent) writeFile(ctx context.Context, in writeFileInput) (any, error) {
	if sheet.Supported(in.Name) {
		return nil, fmt.Errorf("%s is a spreadsheet; use %s", in.Name, api.WriteSpreadsheetTool)
	}
	if _, kind := api.TypeByName(in.Name); kind == api.BinaryFile || isDocument(in.Name) {
		return nil, fmt.Errorf("%s is not a text file, and only text can be written", in.Name)
	}
	if err := secret.Check(in.Content); err != nil {
		return nil, err
	}
	old, err := a.existing(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	before, encoding := textfile.Decode(old)
	if strings.Contains(before, "\r\n") && !strings.Contains(in.Content, "\r") {
		in.Content = strings.ReplaceAll(in.Content, "\n", "\r\n")
	}
	data, err := encoding.Encode(in.Content)
	if err != nil {
		return nil, err
	}
	return a.put(ctx, in.Name, data)
}

func (a *Agent) getQuestionnaire(ctx context.Context, _ api.NoInput) (any, error) {
	q, err := a.survey.Questionnaire(ctx)
	if api.HasCode(err, api.NotFound) {
		return nil, nil
	}
	return q, err
}

type setQuestionnaireInput struct {
	FileID string `json:"file_id"`
}

func (a *Agent) setQuestionnaire(ctx context.Context, in setQuestionnaireInput) (any, error) {
	f, err := a.file(ctx, in.FileID)
	if err != nil {
		return nil, err
	}
	return a.survey.SetQuestionnaire(ctx, f.ID)
}
