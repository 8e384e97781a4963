package main

import (
	"context"
	"fmt"
	"strings"

	"canvass/agent/local"
	"canvass/session/api"
	"canvass/session/api/client"
	"canvass/session/store"
	"canvass/session/workbench"
	"canvass/tui"
)

func (a *app) connect(address string) (c *client.Client, surveyID string, err error) {
	return client.New(address, client.Credentials{Key: strings.TrimSpace(a.getenv("CANVASS_API_KEY")), Org: a.getenv("CANVASS_ORG_ID")})
}

// openRemote opens a survey on a server. Its draft stays on this machine.
func (a *app) openRemote(ctx context.Context, address string, mode access) (*openSurvey, error) {
	c, id, err := a.connect(address)
	if err != nil {
		return nil, err
	}
	if id == "" {
		surveys, err := surveysOn(ctx, c)
		if err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("name one of the surveys on %s:\n%s", c.Host(), surveyList(surveys, c.SurveyURL))
	}
	b, err := c.Backend(ctx, id)
	if err != nil {
		return nil, err
	}
	dir, err := a.stateDir("drafts", c.SurveyURL(id))
	if err != nil {
		return nil, err
	}
	return &openSurvey{Backend: b, bench: workbench.Options{
		Backend: b, Drafts: store.DraftsIn(dir), Name: local.ProgramName, Host: c.Host(),
		Actor: a.actor(), ReadOnly: mode == readOnly, Reading: a.questionnaireOptions(),
	}}, nil
}

func surveysOn(ctx context.Context, c *client.Client) ([]api.Survey, error) {
	surveys, err := c.Surveys(ctx)
	if err == nil && len(surveys) == 0 {
		err = fmt.Errorf("%s has no surveys", c.Host())
	}
	return surveys, err
}

// surveyList writes a line for each survey, with its URL.
func surveyList(surveys []api.Survey, url func(id string) string) string {
	lines := make([]string, len(surveys))
	for i, s := range surveys {
		lines[i] = "  " + url(s.ID) + "  " + oneLine(s.Name)
	}
	return strings.Join(lines, "\n")
}

// pickSurvey lets the user choose if arg is a server alone. Any other arg comes back as it is.
func (a *app) pickSurvey(ctx context.Context, terminal tui.Terminal, arg string) (string, error) {
	if !client.IsURL(arg) {
		return arg, nil
	}
	c, id, err := a.connect(arg)
	if err != nil || id != "" {
		return arg, err
	}
	defer c.Close()
	surveys, err := surveysOn(ctx, c)
	if err != nil {
		return "", err
	}
	picked, err := tui.PickSurvey(ctx, terminal, c.Host(), surveys)
	return c.SurveyURL(picked.ID), err
}
