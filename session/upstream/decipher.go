package upstream

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"canvass/session/api"
	"canvass/survey/textfile"
)

// Decipher is one project on Decipher.
type Decipher struct{ origin, key, path string }

// File names a project's file. A public one is served to respondents.
type File struct {
	Name   string
	Public bool
}

// ProgramName is the file that holds a Decipher project's program.
const ProgramName = "survey.xml"

// Path is the file's name in the project's own listing.
func (f File) Path() string {
	if f.Public {
		return "static/" + url.PathEscape(f.Name)
	}
	return url.PathEscape(f.Name)
}

func (f File) location() string {
	if f.Public {
		return "static"
	}
	return "root"
}

// ErrEdited refuses to replace content that canvass has not seen.
var ErrEdited = errors.New("was changed on Decipher")

// Fingerprint identifies a file's content, whatever its encoding and line endings.
func Fingerprint(f File, data []byte) string {
	if _, kind := api.TypeByName(f.Name); kind != api.TextFile {
		return api.Digest(data)
	}
	text, _ := textfile.Decode(data)
	return api.DigestText(strings.ReplaceAll(text, "\r\n", "\n"))
}

// URL is where respondents take the survey.
func (d *Decipher) URL() string { return d.origin + "/survey/" + d.path }

// FileURL is where respondents load a file from, or "" if they cannot.
func (d *Decipher) FileURL(f File) string {
	if !f.Public {
		return ""
	}
	return d.URL() + "/" + url.PathEscape(f.Name)
}

// State returns dev, testing, live or closed.
func (d *Decipher) State(ctx context.Context) (string, error) {
	data, err := d.call(ctx, http.MethodGet, "/rh/surveys/"+d.path, "", nil)
	if err != nil {
		return "", err
	}
	var survey struct{ State string }
	if json.Unmarshal(data, &survey) != nil || survey.State == "" {
		return "", &Error{Message: "Decipher did not say what state the survey is in."}
	}
	return survey.State, nil
}

func (d *Decipher) checkNotFielded(ctx context.Context) error {
	state, err := d.State(ctx)
	if err == nil && state != "dev" && state != "testing" {
		return &Error{Message: fmt.Sprintf("%s is %s on Decipher, and canvass never changes a fielded survey. Link a temporary copy of it instead.", d.path, state)}
	}
	return err
}

// Program downloads survey.xml.
func (d *Decipher) Program(ctx context.Context) ([]byte, error) {
	return d.call(ctx, http.MethodGet, d.files(ProgramName), "", nil)
}

// Download returns a file's bytes, and whether the project has the file.
func (d *Decipher) Download(ctx context.Context, f File) ([]byte, bool, error) {
	data, err := d.call(ctx, http.MethodGet, d.files(f.Path()), "", nil)
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Status == http.StatusNotFound {
		return nil, false, nil
	}
	return data, err == nil, err
}

// Push makes data the content of a file. Decipher has no conditional write, so
// Push looks first, and fails with [ErrEdited] unless what is there has one of
// the fingerprints seen.
func (d *Decipher) Push(ctx context.Context, f File, data []byte, seen []string) error {
	there, exists, err := d.Download(ctx, f)
	switch fingerprint := Fingerprint(f, there); {
	case err != nil:
		return err
	case exists && fingerprint == Fingerprint(f, data):
		return nil
	case exists && !slices.Contains(seen, fingerprint):
		return fmt.Errorf("%s %w", f.Name, ErrEdited)
	}
	if err := d.checkNotFielded(ctx); err != nil {
		return err
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	contents, err := form.CreateFormFile("contents", f.Name)
	if err != nil {
		return err
	}
	_, err = contents.Write(data)
	if err = errors.Join(err, form.WriteField("validate", "true"), form.WriteField("location", f.location()), form.Close()); err != nil {
		return err
	}
	_, err = d.call(ctx, http.MethodPut, d.files(url.PathEscape(f.Name)), form.FormDataContentType(), body.Bytes())
	return err
}

// Delete removes a file.
func (d *Decipher) Delete(ctx context.Context, f File) error {
	if err := d.checkNotFielded(ctx); err != nil {
		return err
	}
	_, err := d.call(ctx, http.MethodDelete, d.files(url.PathEscape(f.Name)), "application/json", fmt.Appendf(nil, `{"location":%q}`, f.location()))
	return err
}

// AsksForLogin opens the survey as a respondent would, without the key, and
// reports whether a login stands in the way. On a live survey that would count
// as a visit.
func (d *Decipher) AsksForLogin(ctx context.Context) (bool, error) {
	a, err := send(ctx, http.MethodGet, d.URL(), http.Header{}, nil)
	page := strings.ToLower(string(a.body))
	return a.status == http.StatusUnauthorized || a.status == http.StatusForbidden || strings.Contains(strings.ToLower(a.location), "login") ||
		strings.Contains(page, `type="password"`) && !strings.Contains(page, `id="primary"`), err
}

func (d *Decipher) files(name string) string { return "/surveys/" + d.path + "/files/" + name }

func (d *Decipher) call(ctx context.Context, method, path, contentType string, body []byte) ([]byte, error) {
	header := http.Header{"X-Apikey": {d.key}}
	if contentType != "" {
		header.Set("Content-Type", contentType)
	}
	a, err := send(ctx, method, d.origin+"/api/v1"+path, header, bytes.NewReader(body))
	if err != nil || a.status/100 == 2 {
		return a.body, err
	}
	var refusal struct {
		Text  string          `json:"$error"`
		Extra json.RawMessage `json:"extra"`
	}
	_ = json.Unmarshal([]byte(conceal(string(a.body), d.key)), &refusal) // a proxy's page has only its status to tell
	message := d.explain(a.status)
	if refusal.Text != "" {
		message += " It says: " + refusal.Text
	}
	return nil, &Error{Status: a.status, Message: message, Faults: readFaults(refusal.Extra)}
}

func (d *Decipher) explain(status int) string {
	switch status {
	case http.StatusBadRequest:
		return "Decipher refused the file."
	case http.StatusUnauthorized:
		return "Decipher does not accept the API key."
	case http.StatusPaymentRequired:
		return "This month's Decipher API calls are spent."
	case http.StatusForbidden:
		return "The Decipher key has no access to " + d.path + "."
	case http.StatusNotFound:
		return "Decipher has no project " + d.path + "."
	case http.StatusPreconditionRequired:
		return d.path + " is hibernated; reactivate it on Decipher."
	case http.StatusTooManyRequests:
		return "Decipher has too many requests at once; try again in a moment."
	}
	if status/100 == 3 {
		return "Decipher answered with a redirect, which is not followed; check the host."
	}
	return fmt.Sprintf("Decipher answered %d %s.", status, http.StatusText(status))
}

// readFaults reads a refusal's "extra", which is a list, one fault or null.
func readFaults(extra json.RawMessage) []api.PlatformError {
	var list []map[string]any
	if json.Unmarshal(extra, &list) != nil {
		list = make([]map[string]any, 1)
		_ = json.Unmarshal(extra, &list[0]) // any other shape has no fault to show
	}
	var faults []api.PlatformError
	for _, fields := range list {
		text := func(key string) string { s, _ := fields[key].(string); return s }
		// Decipher seems to count from 0. The label, kept beside the line, is the surer guide.
		place := func(key string) int {
			n, err := strconv.Atoi(fmt.Sprint(fields[key]))
			if err != nil || n < 0 {
				return 0
			}
			return n + 1
		}
		fault := api.PlatformError{Message: cmp.Or(text("message"), text("error")), Line: place("line"), Column: place("column"), Label: text("label")}
		if file := text("file"); file != "" && !strings.HasSuffix(file, ProgramName) {
			fault = api.PlatformError{Message: fmt.Sprintf("%s, line %d: %s", file, fault.Line, fault.Message)}
		}
		if fault.Label != "" && !strings.Contains(fault.Message, fault.Label) {
			fault.Message = fault.Label + ": " + fault.Message
		}
		if fault.Message != "" {
			faults = append(faults, fault)
		}
	}
	return faults
}
