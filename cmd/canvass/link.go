package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"canvass/agent/local"
	"canvass/session/api"
	"canvass/session/upstream"
)

// defaultIntegration is the account that the DECIPHER_ variables describe.
const defaultIntegration = "decipher"

// upstream gives the embedded backend the user's links and accounts.
func (a *app) upstream() local.Upstream {
	u := local.Upstream{Integration: a.integration}
	if path, err := settingsPath(); err == nil {
		u.Links = upstream.Links(filepath.Join(filepath.Dir(path), "links.json"))
	}
	return u
}

func (a *app) integration(name string) (upstream.Integration, error) {
	s, err := a.settings()
	account, found := s.Integrations[name]
	if name == defaultIntegration {
		account.Platform = api.Decipher
		account.Host = cmp.Or(a.getenv("DECIPHER_HOST"), account.Host)
		account.APIKey = cmp.Or(a.getenv("DECIPHER_API_KEY"), account.APIKey)
	} else if err == nil && !found {
		err = fmt.Errorf("the settings have no [integrations.%s] table", name)
	}
	return account, err
}

type linkOptions struct {
	integration, previewURL string
	remove, json            bool
}

func linkCommand(a *app) *cobra.Command {
	var o linkOptions
	cmd := &cobra.Command{
		Use:   "link SURVEY [PROJECT]",
		Short: "Tie a survey to its project on Decipher or ConfirmIt, or show its link",
		Long: "Once a survey is linked to Decipher, Save pushes it there before it writes the file.\n" +
			"A ConfirmIt link serves pull and preview only, and is experimental.",
		Example: "  canvass link survey.xml selfserve/1a/123456\n  canvass link survey.xml --preview-url 'https://example.com/survey/x?list=1'",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			var patch api.SurveyPatch
			switch {
			case o.remove && len(args) > 1:
				return errors.New("--remove takes no project")
			case o.remove:
				patch = api.SurveyPatch{IntegrationID: api.To(""), UpstreamSurveyID: api.To(""), PreviewURL: api.To("")}
			case len(args) > 1:
				patch = linkTo(o.integration, args[1])
			}
			if cmd.Flags().Changed("preview-url") {
				patch.PreviewURL = api.To(o.previewURL)
			}
			return a.runLink(cmd.Context(), args[0], patch, o.json)
		},
	}
	integrationFlag(cmd, &o.integration)
	cmd.Flags().StringVar(&o.previewURL, "preview-url", "", "use this test `URL` as the upstream preview")
	cmd.Flags().BoolVar(&o.remove, "remove", false, "forget the link and the preview URL")
	jsonFlag(cmd, &o.json)
	return cmd
}

func integrationFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "integration", defaultIntegration, "the account, by its `NAME` in the settings")
}

func linkTo(integration, project string) api.SurveyPatch {
	return api.SurveyPatch{IntegrationID: api.To(integration), UpstreamSurveyID: api.To(strings.Trim(project, "/"))}
}

func (a *app) runLink(ctx context.Context, arg string, patch api.SurveyPatch, asJSON bool) error {
	s, err := a.open(ctx, arg, readOnly) // the link is not kept beside the survey
	if err != nil {
		return err
	}
	defer s.Close()
	survey, err := s.UpdateSurvey(ctx, patch)
	switch {
	case err != nil:
		return err
	case asJSON:
		return a.printJSON(survey)
	case survey.Linked():
		a.printf("%s is linked to %s, through the integration %q.\n", survey.Name, survey.UpstreamSurveyID, survey.IntegrationID)
	default:
		a.printf("%s is not linked to a platform.\n", survey.Name)
	}
	if survey.PreviewURL != "" {
		a.printf("Its preview URL is %s\n", survey.PreviewURL)
	}
	return nil
}

func pullCommand(a *app) *cobra.Command {
	var integration string
	cmd := &cobra.Command{
		Use:   "pull SURVEY [PROJECT]",
		Short: "Make the linked project's program the saved tip",
		Long: "The program that was there stays as a revision, and a draft is set aside, to be restored.\n" +
			"With PROJECT, the survey is linked to it first, and its file need not exist yet.",
		Example: "  canvass pull survey.xml selfserve/1a/123456\n  canvass pull survey.xml",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			var patch api.SurveyPatch
			if len(args) > 1 {
				patch = linkTo(integration, args[1])
			}
			return a.runPull(cmd.Context(), args[0], patch)
		},
	}
	integrationFlag(cmd, &integration)
	return cmd
}

func (a *app) runPull(ctx context.Context, arg string, patch api.SurveyPatch) error {
	backend, closeBackend, err := a.openForPull(ctx, arg, patch.UpstreamSurveyID.Set)
	if err != nil {
		return err
	}
	defer closeBackend()
	before, err := backend.UpdateSurvey(ctx, patch)
	if err != nil {
		return err
	}
	tip, err := backend.Pull(ctx)
	switch {
	case err != nil:
		return err
	case tip.SHA256 == before.ContentSHA256:
		a.printf("Revision %d is already what %s has.\n", tip.Number, before.UpstreamSurveyID)
	default:
		a.printf("Pulled %s as revision %d.\n", before.UpstreamSurveyID, tip.Number)
	}
	return nil
}

// openForPull also opens a program that is not there yet, if it may be created.
func (a *app) openForPull(ctx context.Context, arg string, create bool) (api.Backend, func(), error) {
	path := arg
	if info, err := os.Stat(arg); err == nil && info.IsDir() {
		path = filepath.Join(arg, local.ProgramName)
	}
	if _, err := os.Stat(path); !create || !errors.Is(err, fs.ErrNotExist) || strings.Contains(arg, "://") {
		s, err := a.open(ctx, arg, readWrite)
		return s, s.Close, err
	}
	b, err := local.Open(path, a.backendOptions())
	return b, b.Close, err
}
