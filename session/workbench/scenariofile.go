package workbench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/survey/scenario"
	"canvass/survey/textfile"
)

// ReadScenarios reads a file of saved scenarios.
func ReadScenarios(path string) (scenario.Plan, error) {
	data, err := ReadFile(path)
	if err != nil {
		return scenario.Plan{}, err
	}
	text, _ := textfile.Decode(data)
	plan, err := scenario.Parse([]byte(text))
	if err != nil {
		return plan, fmt.Errorf("read %s: %w", path, err)
	}
	return plan, nil
}

// WriteScenarios saves scenarios to a new file. One that exists may hold the user's edits, and is left alone.
func (w *Workbench) WriteScenarios(path string, plan scenario.Plan) error {
	var data bytes.Buffer
	out := json.NewEncoder(&data)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	err := out.Encode(plan)
	if err == nil {
		err = atomicfile.Create(path, data.Bytes(), w.opts.Drafts.Docs().WriteOptions())
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name", path)
	}
	return err
}

// Rehearse takes a scenario's respondent through the buffer, and records nothing.
func (w *Workbench) Rehearse(ctx context.Context, s scenario.Scenario) (scenario.Rehearsal, error) {
	program, err := api.CompileProgram(ctx, w.backend, w.doc.Snapshot().New.String())
	if err != nil {
		return scenario.Rehearsal{}, err
	}
	return scenario.Rehearse(ctx, s, program), nil
}
