package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"canvass/session/api"
	"canvass/session/store"
)

const (
	// ProgramName is the program of a survey that is a folder.
	ProgramName = "survey.xml"
	// catalogDepth is how many folders down a catalog looks for surveys.
	catalogDepth = 3
	maxSlugSize  = 60
)

// Catalog serves the surveys in a folder: each survey.xml in it or below it, and
// each other program directly in it. It follows no link, and finds a survey by
// an id made from its place, so no name or id can reach outside the folder.
type Catalog struct {
	dir  string
	opts Options

	mu       sync.Mutex
	programs map[string]string // from id to the path within dir, as last seen
	open     map[string]*Backend
}

var _ api.Catalog = (*Catalog)(nil)

// OpenCatalog returns the catalog of dir, whose backends all have opts.
func OpenCatalog(dir string, opts Options) (*Catalog, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	opts.cores = newCores()
	return &Catalog{dir: dir, opts: opts, open: map[string]*Backend{}}, nil
}

// Close closes every backend.
func (c *Catalog) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	var closing sync.WaitGroup
	for _, b := range c.open {
		closing.Go(b.Close)
	}
	closing.Wait()
}

func (c *Catalog) scan() {
	c.programs = map[string]string{}
	c.scanDir(".", catalogDepth)
}

func (c *Catalog) scanDir(dir string, depth int) {
	own := path.Join(dir, ProgramName)
	isSurvey := c.holds(own)
	if isSurvey {
		if c.programs[surveyID(own)] = own; dir != "." {
			return
		}
	}
	entries, _ := os.ReadDir(filepath.Join(c.dir, dir)) // a folder that cannot be read has none to serve
	for _, e := range entries {
		switch name := path.Join(dir, e.Name()); {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir() && depth > 0:
			c.scanDir(name, depth-1)
		case dir == "." && !isSurvey && strings.EqualFold(path.Ext(name), ".xml") && c.holds(name):
			c.programs[surveyID(name)] = name
		}
	}
}

// holds reports whether a program is at that path with no link on the way, or a
// survey that was created there without one.
func (c *Catalog) holds(program string) bool {
	full := filepath.Join(c.dir, program)
	if dir, err := filepath.EvalSymlinks(filepath.Dir(full)); err != nil || dir != filepath.Dir(full) {
		return false
	}
	info, err := os.Lstat(full)
	if !errors.Is(err, fs.ErrNotExist) {
		return err == nil && info.Mode().IsRegular()
	}
	s, err := store.Open(full, store.Options{ReadOnly: true})
	if err == nil {
		_, err = s.Docs().Read(surveyName)
	}
	return err == nil
}

// Backend returns a survey's backend, opening it on first use.
func (c *Catalog) Backend(_ context.Context, id string) (api.Backend, error) {
	b, err := c.backend(id)
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (c *Catalog) backend(id string) (*Backend, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.programs[id]; !known {
		c.scan()
	}
	program, known := c.programs[id]
	if !known || !c.holds(program) {
		return nil, api.Errorf(api.NotFound, "there is no survey with id %q", id)
	}
	if c.open[id] == nil {
		opts := c.opts
		opts.ID = id
		b, err := Open(filepath.Join(c.dir, program), opts)
		if err != nil {
			return nil, err
		}
		c.open[id] = b
	}
	return c.open[id], nil
}

// Surveys lists the surveys, newest first. One that cannot be read is listed
// by its path alone, and says why when it is opened.
func (c *Catalog) Surveys(ctx context.Context) ([]api.Survey, error) {
	c.mu.Lock()
	c.scan()
	programs := c.programs
	c.mu.Unlock()
	var surveys []api.Survey
	for id, program := range programs {
		var s api.Survey
		b, err := c.backend(id)
		if err == nil {
			s, err = b.Survey(ctx)
		}
		if err != nil {
			s = api.Survey{ID: id, Name: program}
		}
		surveys = append(surveys, s)
	}
	slices.SortFunc(surveys, func(a, b api.Survey) int {
		return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), strings.Compare(a.ID, b.ID))
	})
	return surveys, ctx.Err()
}

// CreateSurvey makes a new folder, named after the survey.
func (c *Catalog) CreateSurvey(ctx context.Context, req api.NewSurvey) (api.Survey, error) {
	switch {
	case strings.TrimSpace(req.Name) == "":
		return api.Survey{}, api.Invalidf("name", "a survey needs a name")
	case !slices.Contains([]api.Platform{api.Decipher, api.ConfirmIt, api.Qualtrics, api.Alchemer}, req.Platform):
		return api.Survey{}, api.Invalidf("platform", "platform must be %s, %s, %s or %s", api.Decipher, api.ConfirmIt, api.Qualtrics, api.Alchemer)
	}
	folder, err := c.newFolder(slug(req.Name))
	if err != nil {
		return api.Survey{}, err
	}
	program := path.Join(folder, ProgramName)
	if err := fill(ctx, filepath.Join(c.dir, program), req); err != nil {
		return api.Survey{}, errors.Join(err, os.RemoveAll(filepath.Join(c.dir, folder)))
	}
	b, err := c.backend(surveyID(program))
	if err != nil {
		return api.Survey{}, err
	}
	return b.Survey(ctx)
}

func fill(ctx context.Context, program string, req api.NewSurvey) error {
	s, err := store.Open(program, store.Options{})
	if err != nil {
		return err
	}
	defer s.Close()
	if req.Content != "" {
		if _, err := s.Save(ctx, api.SaveRequest{Text: req.Content, Message: "Created"}, nil); err != nil {
			return err
		}
	}
	return s.Docs().WriteJSON(surveyName, surveyRecord{Name: req.Name, Platform: req.Platform, CreatedAt: store.Now()})
}

func (c *Catalog) newFolder(name string) (string, error) {
	for folder, n := name, 2; ; n++ {
		if err := os.Mkdir(filepath.Join(c.dir, folder), 0o777); !errors.Is(err, fs.ErrExist) {
			return folder, err
		}
		folder = fmt.Sprintf("%s-%d", name, n)
	}
}

// slug keeps a name's letters and digits, which is all that a folder's name can safely take from a client.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	joined := strings.Join(words, "-")
	if joined = strings.ToValidUTF8(joined[:min(len(joined), maxSlugSize)], ""); !filepath.IsLocal(joined) {
		return "survey"
	}
	return joined
}
