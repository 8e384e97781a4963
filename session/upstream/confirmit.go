package upstream

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

const soapNamespace = "http://firmglobal.com/Confirmit/webservices/"

// ConfirmIt is one project on ConfirmIt, through its SOAP services. It can be
// exported and launched for testing; no public call replaces its program. It
// follows the published description of the services, and is experimental.
type ConfirmIt struct{ origin, username, password, project string }

// Program exports the survey.
func (c *ConfirmIt) Program(ctx context.Context) ([]byte, error) {
	export, err := c.signedIn(ctx, "authoring", "ExportSurvey", "projectId", c.project)
	return []byte(export), err
}

// Launch starts an external test, and returns the task that prepares it. The
// test database is rebuilt, which keeps its interviews.
func (c *ConfirmIt) Launch(ctx context.Context) (task string, err error) {
	return c.signedIn(ctx, "surveydeployer", "LaunchSurveyAtWithQA", "projectId", c.project,
		"databaseType", "Test", "generateDBOption", "Rebuild", "generateWIOption", "WiNet",
		"dateSchedule", time.Now().UTC().Format(time.RFC3339), "enableExternalTest", "true", "isExternalQuicktest", "false")
}

// TestLink returns the link that a launch has made, or "" while it is at work.
func (c *ConfirmIt) TestLink(ctx context.Context, task string) (string, error) {
	status, err := c.signedIn(ctx, "surveydeployer", "GetTaskStatus", "taskId", task)
	if err != nil || status == "Queue" || status == "Executing" {
		return "", err
	}
	key, err := c.logOn(ctx)
	if err != nil {
		return "", err
	}
	fields, err := c.call(ctx, "surveydeployer", "GetTaskLogEntries", "key", key, "taskId", task)
	if err != nil {
		return "", err
	}
	log := fields["Description"]
	if status != "Complete" {
		return "", &Error{Message: strings.TrimSpace(fmt.Sprintf("ConfirmIt's launch ended as %q. %s", status, last(log)))}
	}
	for _, entry := range slices.Backward(log) {
		for _, word := range strings.FieldsFunc(entry, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'<>`, r) }) {
			if strings.HasPrefix(word, "https://") || strings.HasPrefix(word, "http://") {
				return strings.TrimRight(word, ".,"), nil
			}
		}
	}
	return "", &Error{Message: "ConfirmIt's launch finished, but its log holds no test link."}
}

func last(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[len(texts)-1]
}

func (c *ConfirmIt) logOn(ctx context.Context) (key string, err error) {
	return c.result(ctx, "logon", "LogOnUser", "username", c.username, "password", c.password)
}

func (c *ConfirmIt) signedIn(ctx context.Context, service, operation string, arguments ...string) (string, error) {
	key, err := c.logOn(ctx)
	if err != nil {
		return "", err
	}
	return c.result(ctx, service, operation, append([]string{"key", key}, arguments...)...)
}

// result calls an operation that answers with one string.
func (c *ConfirmIt) result(ctx context.Context, service, operation string, arguments ...string) (string, error) {
	fields, err := c.call(ctx, service, operation, arguments...)
	result := last(fields[operation+"Result"])
	if err == nil && strings.TrimSpace(result) == "" {
		err = &Error{Message: "ConfirmIt gave no result for " + operation + "."}
	}
	return result, err
}

// call sends an operation with its arguments, as names and values in turn. It
// returns the text of the answer's elements, by name.
func (c *ConfirmIt) call(ctx context.Context, service, operation string, arguments ...string) (map[string][]string, error) {
	var body bytes.Buffer
	fmt.Fprintf(&body, `%s<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/"><soap:Body><%s xmlns=%q>`, xml.Header, operation, soapNamespace)
	for pair := range slices.Chunk(arguments, 2) {
		if err := xml.NewEncoder(&body).EncodeElement(pair[1], xml.StartElement{Name: xml.Name{Local: pair[0]}}); err != nil {
			return nil, err
		}
	}
	fmt.Fprintf(&body, "</%s></soap:Body></soap:Envelope>", operation)
	header := http.Header{"Content-Type": {"text/xml; charset=utf-8"}, "Soapaction": {`"` + soapNamespace + operation + `"`}}
	a, err := send(ctx, http.MethodPost, c.origin+"/confirmit/webservices/current/"+service+".asmx", header, &body)
	if err != nil {
		return nil, err
	}
	fields, err := elementTexts(a.body)
	if fault := last(fields["faultstring"]); fault != "" || a.status != http.StatusOK {
		return nil, &Error{Status: a.status, Message: fmt.Sprintf("ConfirmIt refused %s: %s", operation, conceal(cmp.Or(fault, http.StatusText(a.status)), c.password))}
	} else if err != nil {
		return nil, &Error{Status: a.status, Message: fmt.Sprintf("ConfirmIt's answer to %s cannot be read: %v", operation, err)}
	}
	return fields, nil
}

func elementTexts(document []byte) (map[string][]string, error) {
	fields, decoder := map[string][]string{}, xml.NewDecoder(bytes.NewReader(document))
	var text []byte
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return fields, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			text = nil
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			fields[token.Name.Local], text = append(fields[token.Name.Local], string(text)), nil
		}
	}
}
