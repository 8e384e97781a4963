package store

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"canvass/session/api"
)

const (
	filesName = "files.json"
	// QuotaFile is the workbook that counts as added whenever it lies beside the program.
	QuotaFile = "quota.xls"
	// maxNameSize leaves room, within a file system's 255 bytes, for a temp file's suffix.
	maxNameSize = 200
)

// fileIndex names the files that were added. Their bytes are the real files.
type fileIndex struct {
	Files        []fileRecord `json:"files"`
	QuotaRemoved bool         `json:"quota_removed,omitempty"`
}

type fileRecord struct {
	api.File
	Versions []api.FileVersion `json:"versions"` // oldest first; each is a blob
	// Created marks a file that canvass put in the folder, and so may delete.
	Created bool `json:"created,omitempty"`
	// ModTime, with Size, tells whether SHA256 still holds without reading the file.
	ModTime time.Time `json:"mod_time"`
}

// checkName refuses what is not a plain name beside the program. Hidden files
// are out, because shells and tools take their settings from them.
func (s *Store) checkName(name string) error {
	program := filepath.Base(s.program)
	switch {
	case name == "" || len(name) > maxNameSize || !utf8.ValidString(name):
		return api.Invalidf("name", "a file's name must be text of 1 to %d bytes", maxNameSize)
	case strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) || !filepath.IsLocal(name):
		return api.Invalidf("name", "%q is not a plain file name", name)
	case strings.HasPrefix(name, ".") || strings.TrimRight(name, ". ") != name || strings.HasSuffix(strings.TrimSuffix(name, ".break"), ".lock"):
		return api.Invalidf("name", "%q cannot be a survey file: such names are hidden or reserved", name)
	case strings.EqualFold(name, program) || s.isProgram(name):
		return api.Errorf(api.Forbidden, "%s is the program, which only Save can write", name)
	}
	return nil
}

func (s *Store) isProgram(name string) bool {
	program, errProgram := os.Stat(s.program)
	file, errFile := os.Stat(filepath.Join(s.Dir(), name))
	return errProgram == nil && errFile == nil && os.SameFile(program, file)
}

// readFile reads a file beside the program, which a link cannot lead out of that folder.
func (s *Store) readFile(name string) ([]byte, time.Time, error) {
	file, size, err := openInside(s.Dir(), name)
	if err != nil {
		return nil, time.Time{}, err
	}
	defer file.Close()
	if size > api.MaxFileSize {
		return nil, time.Time{}, tooLarge(name, "a file", api.MaxFileSize)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, time.Time{}, err
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, info.ModTime().UTC(), err
}

// describe makes the record say what data is.
func (r *fileRecord) describe(data []byte, modified time.Time) {
	if digest := api.Digest(data); digest != r.SHA256 {
		r.SHA256, r.UpdatedAt = digest, modified.Truncate(time.Millisecond)
	}
	r.Size, r.ModTime, r.Status = int64(len(data)), modified, api.FileReady
	if r.ContentType, r.Kind = api.TypeByName(r.Name); r.Kind != "" {
		return
	}
	r.ContentType, r.Kind = "application/octet-stream", api.BinaryFile
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		r.ContentType, r.Kind = "text/plain", api.TextFile
	}
}

// tidy drops the records that name what they may not, adds the quota workbook,
// and brings every record up to date with its real file.
func (s *Store) tidy(index *fileIndex) {
	index.Files = slices.DeleteFunc(index.Files, func(r fileRecord) bool { return s.checkName(r.Name) != nil })
	quota := filepath.Join(s.Dir(), QuotaFile)
	if info, err := os.Stat(quota); err == nil && !index.QuotaRemoved && index.named(QuotaFile) == nil && s.checkName(QuotaFile) == nil {
		id := uuid.NewSHA1(uuid.NameSpaceURL, []byte(quota)).String()
		index.add(id, api.Upload{Name: QuotaFile}).CreatedAt = info.ModTime().UTC().Truncate(time.Millisecond)
	}
	for i := range index.Files {
		r := &index.Files[i]
		info, err := os.Stat(filepath.Join(s.Dir(), r.Name))
		if err == nil && r.Status == api.FileReady && info.Size() == r.Size && info.ModTime().Equal(r.ModTime) {
			continue
		}
		r.Status = api.FileFailed
		if data, modified, err := s.readFile(r.Name); err == nil {
			r.describe(data, modified)
		}
	}
}

func (x *fileIndex) add(id string, upload api.Upload) *fileRecord {
	x.Files = append(x.Files, fileRecord{File: api.File{
		ID: id, Name: upload.Name, CreatedAt: Now(),
		Visibility: cmp.Or(upload.Visibility, api.Private), Hosting: api.OwnStore,
	}})
	return &x.Files[len(x.Files)-1]
}

// named ignores case, as the file systems of macOS and Windows do.
func (x *fileIndex) named(name string) *fileRecord {
	if i := slices.IndexFunc(x.Files, func(r fileRecord) bool { return strings.EqualFold(r.Name, name) }); i >= 0 {
		return &x.Files[i]
	}
	return nil
}

func (x *fileIndex) find(id string) (*fileRecord, error) {
	if i := slices.IndexFunc(x.Files, func(r fileRecord) bool { return r.ID == id }); i >= 0 {
		return &x.Files[i], nil
	}
	return nil, api.Errorf(api.NotFound, "the survey has no file with id %q", id)
}

func (s *Store) loadFiles() (fileIndex, error) {
	index, err := Load[fileIndex](s.docs, filesName)
	s.tidy(&index)
	return index, err
}

func (s *Store) loadFile(id string) (*fileRecord, error) {
	index, err := s.loadFiles()
	if err != nil {
		return nil, err
	}
	return index.find(id)
}

// changeFiles edits the index under its lock, and returns the file that change names.
func (s *Store) changeFiles(ctx context.Context, change func(*fileIndex) (*fileRecord, error)) (file api.File, err error) {
	err = Update(ctx, s.docs, filesName, func(index *fileIndex) error {
		s.tidy(index)
		r, err := change(index)
		if err == nil && r != nil {
			file = r.File
		}
		return err
	})
	return file, err
}
