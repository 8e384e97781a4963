// Package local is the embedded backend. It puts a survey's store, its audits
// and its other runs together behind api.Backend, for a client in the same
// process or for the HTTP handler.
package local

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"canvass/agent/browser"
	"canvass/agent/model"
	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/session/store"
	"canvass/survey"
	"canvass/survey/program"
	"canvass/survey/questionnaire"
)

const (
	surveyName = "survey.json"
	// sniffSize is how much of a program is read to tell its platform and title.
	sniffSize = 8 << 10
)

// Options adjusts a Backend. The zero value works.
type Options struct {
	// ID is the survey's id. By default it is made from the program's path.
	ID string
	// ReadOnly keeps everything that would be stored in memory.
	ReadOnly bool
	// Questionnaire says how questionnaires are read.
	Questionnaire questionnaire.Options
	// Model returns the model, and is called only when one is needed. Nil is none.
	Model func() (model.Model, error)
	// ModelCache is the folder for a model's answers to audits; "" keeps none.
	ModelCache string
	// Upstream has the links to platforms, and their accounts.
	Upstream Upstream

	cores *semaphore.Weighted // shared by the backends of a Catalog
	// Browser says where browsers come from, and is called only when one is needed.
	Browser func() (browser.Config, error)
	// PublicOnly keeps those browsers off this machine's own network.
	PublicOnly bool
	// Screenshots is the folder for pictures of pages that failed; "" keeps none.
	Screenshots string
}

// Backend serves the survey of one program file.
type Backend struct {
	opts  Options
	store *store.Store

	life    context.Context // ends on Close
	end     context.CancelFunc
	workers sync.WaitGroup

	runs   runs
	audits audits
	chats  chats
	parsed parsedQuestionnaire
}

var _ api.Backend = (*Backend)(nil)

// Open returns the backend of the program at path. It reads and creates nothing
// until it is asked to.
func Open(path string, opts Options) (*Backend, error) {
	s, err := store.Open(path, store.Options{ReadOnly: opts.ReadOnly})
	if err != nil {
		return nil, err
	}
	opts.ID = cmp.Or(opts.ID, surveyID(s.Program()))
	opts.cores = cmp.Or(opts.cores, newCores())
	b := &Backend{opts: opts, store: s}
	b.life, b.end = context.WithCancel(context.Background())
	b.chats = b.newChats()
	return b, nil
}

func surveyID(path string) string { return uuid.NewSHA1(uuid.NameSpaceURL, []byte(path)).String() }

// Close stops the runs, and waits until what they have done is stored.
func (b *Backend) Close() {
	b.runs.mu.Lock()
	b.end()
	b.runs.mu.Unlock()
	b.workers.Wait()
	b.store.Close()
}

// Store returns the survey's store.
func (b *Backend) Store() *store.Store { return b.store }

// surveyRecord is what a survey has been told about itself.
type surveyRecord struct {
	Name      string       `json:"name,omitempty"`
	Platform  api.Platform `json:"platform,omitempty"`
	CreatedAt time.Time    `json:"created_at,omitzero"`
}

// Survey describes the survey. Until it is given a name it goes by its program's title.
func (b *Backend) Survey(context.Context) (api.Survey, error) {
	record, err := store.Load[surveyRecord](b.store.Docs(), surveyName)
	if err != nil {
		return api.Survey{}, err
	}
	tip, err := b.store.Tip()
	if err != nil && (!api.HasCode(err, api.NotFound) || tip.Number > 0) {
		return api.Survey{}, err
	}
	q, err := b.store.Questionnaire()
	if err != nil && !api.HasCode(err, api.NotFound) {
		return api.Survey{}, err
	}
	title, platform := sniff(tip.Text)
	s := api.Survey{
		ID:       b.opts.ID,
		Name:     cmp.Or(record.Name, title, filepath.Base(b.store.Dir())),
		Platform: cmp.Or(platform, record.Platform, api.Decipher),

		ContentRevision: tip.Number, ContentSHA256: tip.SHA256, QuestionnaireRevision: q.Revision,
		CreatedAt: record.CreatedAt, UpdatedAt: tip.CreatedAt,
	}
	if s.CreatedAt.IsZero() {
		s.CreatedAt = b.store.Created()
	}
	if s.UpdatedAt.Before(s.CreatedAt) {
		s.UpdatedAt = s.CreatedAt
	}
	return s, b.describeLink(&s)
}

func sniff(text string) (title string, platform api.Platform) {
	head, err := program.Read(text[:min(len(text), sniffSize)])
	if err != nil || head.Format == survey.PlainText {
		return "", ""
	}
	return head.Title, api.Platform(head.Format)
}

// UpdateSurvey renames or links the survey.
func (b *Backend) UpdateSurvey(ctx context.Context, patch api.SurveyPatch) (api.Survey, error) {
	if patch.Name.Set && strings.TrimSpace(patch.Name.Value) == "" {
		return api.Survey{}, api.Invalidf("name", "a survey needs a name")
	}
	if err := b.updateLink(ctx, patch); err != nil {
		return api.Survey{}, err
	}
	if patch.Name.Set {
		err := store.Update(ctx, b.store.Docs(), surveyName, func(r *surveyRecord) error {
			r.Name = patch.Name.Value
			return nil
		})
		if err != nil {
			return api.Survey{}, err
		}
	}
	return b.Survey(ctx)
}

// Tip returns the program on disk.
func (b *Backend) Tip(context.Context) (api.Content, error) { return b.store.Tip() }

// Revisions lists the program's revisions, newest first.
func (b *Backend) Revisions(context.Context) ([]api.Revision, error) { return b.store.Revisions() }

// Revision returns one revision.
func (b *Backend) Revision(_ context.Context, n int) (api.Content, error) { return b.store.Revision(n) }

// Watch reports changes to the program, the questionnaire and the audits. It
// also reports once at the start, for what changed before it was watching.
func (b *Backend) Watch(ctx context.Context, changed func()) error {
	paths := []string{b.store.Program()}
	for _, name := range []string{store.QuestionnairesName, auditDir} {
		path, err := b.store.Docs().Path(name)
		if err != nil {
			return err
		}
		paths = append(paths, path)
	}
	events := atomicfile.Watch(ctx, paths...)
	for open := true; open; _, open = <-events {
		changed()
	}
	return nil
}
