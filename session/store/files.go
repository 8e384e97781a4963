package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/uuid"

	"canvass/session/api"
	"canvass/session/atomicfile"
)

// Files lists the files that were added, oldest first. One whose real file
// cannot be read has the status FileFailed.
func (s *Store) Files() ([]api.File, error) {
	index, err := s.loadFiles()
	files := make([]api.File, len(index.Files))
	for i, r := range index.Files {
		files[i] = r.File
	}
	return files, err
}

// File describes one file.
func (s *Store) File(id string) (api.File, error) {
	r, err := s.loadFile(id)
	if err != nil {
		return api.File{}, err
	}
	return r.File, nil
}

// FileContent returns a file's bytes as they are on disk.
func (s *Store) FileContent(id string) ([]byte, error) {
	r, err := s.loadFile(id)
	if err != nil {
		return nil, err
	}
	data, _, err := s.readFile(r.Name)
	if err != nil {
		return nil, api.Errorf(api.FileNotReady, "%s cannot be read: %v", r.Name, err)
	}
	return data, nil
}

// AddFile writes a file beside the program. A file of that name that was never
// added is not written over: it is added as it is if it has the same bytes, and
// is NameTaken otherwise. The upload's Hosting is left to SetHosting.
func (s *Store) AddFile(ctx context.Context, upload api.Upload) (api.File, error) {
	if err := s.checkName(upload.Name); err != nil {
		return api.File{}, err
	}
	if len(upload.Data) > api.MaxFileSize {
		return api.File{}, tooLarge(upload.Name, "a file", api.MaxFileSize)
	}
	if v := upload.Visibility; v != "" && v != api.Private && v != api.Public {
		return api.File{}, api.Invalidf("visibility", "visibility must be %s or %s", api.Private, api.Public)
	}
	return s.changeFiles(ctx, func(index *fileIndex) (*fileRecord, error) {
		if r := index.named(upload.Name); r != nil {
			if !upload.Overwrite {
				return nil, api.Errorf(api.NameTaken, "the survey already has a file named %s", r.Name)
			}
			return r, s.overwrite(index, r, upload.Data)
		}
		r := index.add(uuid.NewString(), upload)
		return r, s.create(r, upload.Data)
	})
}

func (s *Store) create(r *fileRecord, data []byte) error {
	there, modified, err := s.readFile(r.Name)
	if err != nil || !bytes.Equal(there, data) {
		if err = s.beforeWrite(); err == nil {
			err = atomicfile.Create(filepath.Join(s.Dir(), r.Name), data, s.docs.WriteOptions())
		}
		if errors.Is(err, fs.ErrExist) {
			return api.Errorf(api.NameTaken, "the folder has a different file named %s, which was not added to the survey; use another name", r.Name)
		} else if err != nil {
			return err
		}
		r.Created, modified = true, Now()
	}
	r.describe(data, modified)
	return s.keepVersion(r, data)
}

// overwrite keeps the bytes that are on disk, whoever wrote them, and then replaces them.
func (s *Store) overwrite(index *fileIndex, r *fileRecord, data []byte) error {
	if err := s.beforeWrite(); err != nil {
		return err
	}
	file := filepath.Join(s.Dir(), r.Name)
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return api.Errorf(api.Forbidden, "%s is a link, and writing it would change a file that was not added", r.Name)
	}
	switch old, _, err := s.readFile(r.Name); {
	case err == nil:
		// The index is written now as well, so that a crash cannot leave the
		// old bytes kept but unlisted.
		if err := s.keepVersion(r, old); err != nil {
			return err
		}
		if err := s.docs.WriteJSON(filesName, index); err != nil {
			return err
		}
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if err := s.keepVersion(r, data); err != nil {
		return err
	}
	r.describe(data, Now())
	return atomicfile.Write(file, data, s.docs.WriteOptions())
}

// keepVersion makes data the newest version, unless it is that already.
func (s *Store) keepVersion(r *fileRecord, data []byte) error {
	digest := api.Digest(data)
	r.addVersion(digest, int64(len(data)), Now())
	return s.keep(digest, data)
}

func (r *fileRecord) addVersion(digest string, size int64, at time.Time) {
	if n := len(r.Versions); n == 0 || r.Versions[n-1].SHA256 != digest {
		r.Versions = append(r.Versions, api.FileVersion{Version: n + 1, Size: size, SHA256: digest, CreatedAt: at})
	}
}

// SetHosting records where a file is hosted, and where respondents load it from.
func (s *Store) SetHosting(ctx context.Context, id string, hosting api.Hosting, url string) (api.File, error) {
	return s.changeFiles(ctx, func(index *fileIndex) (*fileRecord, error) {
		r, err := index.find(id)
		if err == nil {
			r.Hosting, r.URL = hosting, api.Nullable(url)
		}
		return r, err
	})
}

// RemoveFile takes a file out of the survey. The real file is deleted only if
// canvass put it there and nobody has changed it since.
func (s *Store) RemoveFile(ctx context.Context, id string) error {
	_, err := s.changeFiles(ctx, func(index *fileIndex) (*fileRecord, error) {
		r, err := index.find(id)
		if err != nil {
			return nil, err
		}
		if q, err := s.Questionnaire(); err == nil && q.FileID == id {
			return nil, api.Errorf(api.FileInUse, "%s is the questionnaire; set another one first", r.Name)
		}
		if err := s.deleteIfOurs(r); err != nil {
			return nil, err
		}
		index.QuotaRemoved = index.QuotaRemoved || r.Name == QuotaFile && !r.Created
		index.Files = slices.DeleteFunc(index.Files, func(r fileRecord) bool { return r.ID == id })
		return nil, nil
	})
	return err
}

func (s *Store) deleteIfOurs(r *fileRecord) error {
	data, _, err := s.readFile(r.Name)
	if err != nil || !r.Created {
		return nil //nolint:nilerr // a file that cannot be read is left alone
	}
	if _, err := s.blob(api.Digest(data)); err != nil {
		r.Created = false
		return nil //nolint:nilerr // these bytes are someone else's work
	}
	if err := s.beforeWrite(); err != nil {
		return err
	}
	if err := os.Remove(filepath.Join(s.Dir(), r.Name)); err != nil {
		return fmt.Errorf("remove %s: %w", r.Name, err)
	}
	return nil
}

// FileVersions lists the contents that a file has had, the present one first.
func (s *Store) FileVersions(id string) ([]api.FileVersion, error) {
	r, err := s.loadFile(id)
	if err != nil {
		return nil, err
	}
	if r.Status == api.FileReady {
		r.addVersion(r.SHA256, r.Size, r.UpdatedAt)
	}
	slices.Reverse(r.Versions)
	return r.Versions, nil
}

// FileVersion returns the bytes of an earlier version.
func (s *Store) FileVersion(id string, version int) ([]byte, error) {
	r, err := s.loadFile(id)
	if err != nil {
		return nil, err
	}
	if version < 1 || version > len(r.Versions) {
		return nil, api.Errorf(api.NotFound, "%s has no earlier version %d", r.Name, version)
	}
	return s.blob(r.Versions[version-1].SHA256)
}
