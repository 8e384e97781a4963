package upstreamtest

import (
	"encoding/xml"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
)

// Password opens the ConfirmIt stand-in, for any user.
const Password = "p<ss&word"

// ConfirmIt stands in for ConfirmIt's SOAP services.
type ConfirmIt struct {
	URL string

	mu             sync.Mutex
	export, status string
	launches       int
}

// NewConfirmIt serves a project whose export is text.
func NewConfirmIt(tb testing.TB, text string) *ConfirmIt {
	tb.Helper()
	c := &ConfirmIt{export: text}
	server := httptest.NewServer(c)
	tb.Cleanup(server.Close)
	c.URL = server.URL
	return c
}

// Finish ends the last launch as Complete, Error or Aborted.
func (c *ConfirmIt) Finish(status string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.status = status
}

func (c *ConfirmIt) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const namespace = "http://firmglobal.com/Confirmit/webservices/"
	c.mu.Lock()
	defer c.mu.Unlock()
	var envelope struct {
		Body struct {
			Call struct {
				XMLName  xml.Name
				Key      string `xml:"key"`
				Password string `xml:"password"`
				Database string `xml:"databaseType"`
				External bool   `xml:"enableExternalTest"`
				Task     string `xml:"taskId"`
			} `xml:",any"`
		}
	}
	err := xml.NewDecoder(r.Body).Decode(&envelope)
	call, result := envelope.Body.Call, ""
	operation := call.XMLName.Local
	at := func(service string) bool { return r.URL.Path == "/confirmit/webservices/current/"+service+".asmx" }
	switch {
	case err != nil || call.XMLName.Space != namespace || r.Header.Get("SOAPAction") != `"`+namespace+operation+`"`:
	case at("logon") && operation == "LogOnUser" && call.Password == Password:
		result = Key
	case call.Key != Key:
	case at("authoring") && operation == "ExportSurvey":
		result = html.EscapeString(c.export)
	case !at("surveydeployer"):
	case operation == "LaunchSurveyAtWithQA" && call.Database == "Test" && call.External:
		c.launches, c.status = c.launches+1, "Executing"
		result = strconv.Itoa(c.launches)
	case operation == "GetTaskStatus":
		result = c.status
	case operation == "GetTaskLogEntries" && c.status == "Complete":
		result = fmt.Sprintf("<Entry><Description>Started</Description></Entry><Entry><Description>Test at %s/test/%s.</Description></Entry>", c.URL, call.Task)
	case operation == "GetTaskLogEntries":
		result = "<Entry><Description>q3 has no answers</Description></Entry>"
	}
	body := fmt.Sprintf(`<%[1]sResponse xmlns=%[2]q><%[1]sResult>%[3]s</%[1]sResult></%[1]sResponse>`, operation, namespace, result)
	if result == "" {
		w.WriteHeader(http.StatusInternalServerError)
		body = "<soap:Fault><faultstring>Access denied</faultstring></soap:Fault>"
	}
	fmt.Fprintf(w, `<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/"><soap:Body>%s</soap:Body></soap:Envelope>`, body)
}
