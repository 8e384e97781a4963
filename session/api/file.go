package api

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Files holds the files that were added to the survey.
type Files interface {
	// Files lists them, oldest first.
	Files(ctx context.Context) ([]File, error)
	File(ctx context.Context, id string) (File, error)
	FileContent(ctx context.Context, id string) ([]byte, error)
	// AddFile fails with NameTaken if the name is in use and Overwrite is not
	// set. Overwriting keeps the id, and the version before it.
	AddFile(ctx context.Context, upload Upload) (File, error)
	// MoveFile changes where a file is hosted.
	MoveFile(ctx context.Context, id string, hosting Hosting) (File, error)
	// RemoveFile fails with FileInUse for the questionnaire's file.
	RemoveFile(ctx context.Context, id string) error
	// FileVersions lists the contents that a file has had, newest first.
	FileVersions(ctx context.Context, id string) ([]FileVersion, error)
	// RestoreFile makes an earlier version the newest.
	RestoreFile(ctx context.Context, id string, version int) (File, error)
}

// FileKind says which tools can read a file.
type FileKind string

// The kinds of file.
const (
	Spreadsheet FileKind = "spreadsheet"
	TextFile    FileKind = "text"
	BinaryFile  FileKind = "binary"
)

// FileStatus says whether a file can be used.
type FileStatus string

// The states of a file.
const (
	FilePending FileStatus = "pending"
	FileReady   FileStatus = "ready"
	FileFailed  FileStatus = "failed"
)

// Visibility says whether respondents may load a file.
type Visibility string

// The visibilities.
const (
	Private Visibility = "private"
	Public  Visibility = "public"
)

// Hosting says where a file is kept.
type Hosting string

// The places.
const (
	OwnStore   Hosting = "cdn"
	OnPlatform Hosting = "platform"
)

// File describes a survey file.
type File struct {
	ID          string     `json:"id"`
	Name        string     `json:"name"` // one path segment, unique in the survey
	ContentType string     `json:"content_type"`
	Size        int64      `json:"size"`
	SHA256      string     `json:"sha256"`
	Kind        FileKind   `json:"kind"`
	Status      FileStatus `json:"status"`
	Visibility  Visibility `json:"visibility"`
	Hosting     Hosting    `json:"hosting"`
	URL         Nullable   `json:"url"` // set if respondents can load the file
	CreatedAt   time.Time  `json:"created_at"`
	UpdatedAt   time.Time  `json:"updated_at"`
}

// Upload is a file to add. Visibility and Hosting default to Private and
// OwnStore, and count only when the file is created.
type Upload struct {
	Name       string
	Data       []byte
	Visibility Visibility
	Hosting    Hosting
	Overwrite  bool
}

// FileVersion describes one content that a file has had.
type FileVersion struct {
	Version   int       `json:"version"` // from 1
	Size      int64     `json:"size"`
	SHA256    string    `json:"sha256"`
	CreatedAt time.Time `json:"created_at"`
}

// EnsureFile returns a ready survey file that holds data, adding one if need
// be. It writes over nothing: when other bytes or the program have the name, it
// numbers it.
func EnsureFile(ctx context.Context, files Files, name string, data []byte) (File, error) {
	const maxCopies = 1000
	existing, err := files.Files(ctx)
	if err != nil {
		return File{}, err
	}
	name = plainName(name)
	digest, ext := Digest(data), path.Ext(name)
	for n := 1; n <= maxCopies; n++ {
		try := name
		if n > 1 {
			try = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, ext), n, ext)
		}
		named := func(f File) bool { return strings.EqualFold(f.Name, try) }
		if !slices.ContainsFunc(existing, named) {
			f, err := files.AddFile(ctx, Upload{Name: try, Data: data})
			if err == nil {
				return AwaitFile(ctx, files, f)
			} else if taken := HasCode(err, NameTaken) || n == 1 && HasCode(err, Forbidden); !taken {
				return File{}, err
			}
			// Another process may have added these same bytes just now.
			if existing, err = files.Files(ctx); err != nil {
				return File{}, err
			}
		}
		if i := slices.IndexFunc(existing, named); i >= 0 && existing[i].SHA256 == digest && existing[i].Status != FileFailed {
			return AwaitFile(ctx, files, existing[i])
		}
	}
	return File{}, Errorf(NameTaken, "the survey has %d files named like %s; use another name", maxCopies, name)
}

// plainName turns the name of a file on this machine into one that a survey
// takes: visible, in UTF-8, and short enough to be numbered.
func plainName(name string) string {
	const maxStem, maxExt = 160, 20
	name = strings.Trim(strings.Map(func(r rune) rune {
		if r == utf8.RuneError || r == '\\' || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, name), ". ")
	if ext := path.Ext(name); len(name) > maxStem+maxExt {
		return strings.ToValidUTF8(name[:maxStem]+ext[:min(len(ext), maxExt)], "")
	}
	return name
}

// AwaitFile returns a file once it is ready.
func AwaitFile(ctx context.Context, files Files, f File) (_ File, err error) {
	const pollInterval = 500 * time.Millisecond
	for err == nil && f.Status == FilePending {
		select {
		case <-ctx.Done():
			return f, ctx.Err()
		case <-time.After(pollInterval):
			f, err = files.File(ctx, f.ID)
		}
	}
	if err == nil && f.Status == FileFailed {
		err = Errorf(FileNotReady, "the server could not process %s", f.Name)
	}
	return f, err
}

// TypeByName returns the content type and kind that a file's extension stands
// for, or "" if it is not known. The system's tables are not used: they differ
// between machines, and a file must be of one kind everywhere.
func TypeByName(name string) (string, FileKind) {
	switch ext := strings.ToLower(path.Ext(name)); ext {
	case ".xls":
		return "application/vnd.ms-excel", Spreadsheet
	case ".xlsx":
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", Spreadsheet
	case ".csv":
		return "text/csv", Spreadsheet
	case ".tsv":
		return "text/tab-separated-values", Spreadsheet
	case ".docx":
		return "application/vnd.openxmlformats-officedocument.wordprocessingml.document", BinaryFile
	case ".pdf", ".zip":
		return "application/" + ext[1:], BinaryFile
	case ".png", ".gif", ".webp", ".jpeg":
		return "image/" + ext[1:], BinaryFile
	case ".jpg":
		return "image/jpeg", BinaryFile
	case ".svg":
		return "image/svg+xml", TextFile
	case ".json", ".xml":
		return "application/" + ext[1:], TextFile
	case ".css", ".html":
		return "text/" + ext[1:], TextFile
	case ".js":
		return "text/javascript", TextFile
	case ".md":
		return "text/markdown", TextFile
	case ".txt":
		return "text/plain", TextFile
	default:
		return "", ""
	}
}
