package main

import (
	"context"
	"fmt"
	"path/filepath"

	"canvass/session/workbench"
	"canvass/survey"
	"canvass/survey/questionnaire"
)

// readQuestionnaire reads the questionnaire in a file.
func (a *app) readQuestionnaire(ctx context.Context, path string) (*survey.Survey, error) {
	data, err := workbench.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return questionnaire.Read(ctx, filepath.Base(path), data, a.questionnaireOptions())
}

// questionnaireOptions shows a person at a terminal how far a PDF has been read.
func (a *app) questionnaireOptions() questionnaire.Options {
	return questionnaire.Options{CacheDir: cacheDir("pdf"), Progress: func(done, pages int) {
		switch {
		case pages == 0:
			a.showProgress("Starting the PDF reader")
		case done < pages:
			a.showProgress(fmt.Sprintf("Reading page %d of %d", done+1, pages))
		default:
			a.showProgress("")
		}
	}}
}

// showProgress replaces the line that says how far some work is; "" clears it.
func (a *app) showProgress(text string) {
	if a.screenProgress != nil {
		for {
			select {
			case a.screenProgress <- text:
				return
			case <-a.screenProgress: // the screen had not shown the one before
			}
		}
	}
	if a.isTerminal(a.stderr) {
		fmt.Fprint(a.stderr, "\r\x1b[K"+text)
	}
}
