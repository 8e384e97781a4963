package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/testenv"
)

var update = flag.Bool("update", false, "write docs/openapi.json")

type object = map[string]any

// TestOpenAPI holds the file to the handler's routes and types. The contract
// suite in agent/local holds the handler's real answers to the file.
func TestOpenAPI(t *testing.T) {
	want, err := json.MarshalIndent(describe(endpoints()), "", " ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	path := filepath.Join(testenv.Root(t), "docs", "openapi.json")
	if *update {
		if err := os.WriteFile(path, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(testenv.Read(t, path), want) {
		t.Error("docs/openapi.json is stale; run: go test ./session/api/server -run OpenAPI -update")
	}
}

func describe(all []endpoint) object {
	s := schemas{}
	paths := map[string]object{}
	for _, e := range all {
		method, path := e.route.Split()
		if paths[path] == nil {
			paths[path] = object{}
		}
		paths[path][strings.ToLower(method)] = s.operation(e, path)
	}
	return object{
		"openapi":  "3.1.0",
		"info":     object{"title": "canvass", "version": "1", "description": "The API of canvass serve. See api.md."},
		"security": []object{{"key": []string{}}},
		"paths":    paths,
		"components": object{
			"securitySchemes": object{"key": object{"type": "http", "scheme": "bearer"}},
			"responses":       object{"Failure": object{"description": "A failure", "content": s.content(jsonBody[api.ErrorBody](), false)}},
			"schemas":         s,
		},
	}
}

// schemas collects the named types that are met.
type schemas map[string]object

func (s schemas) operation(e endpoint, path string) object {
	success := object{"description": http.StatusText(e.status)}
	if e.out.mediaType != "" {
		success["content"] = s.content(e.out, false)
	}
	op := object{"summary": e.summary, "responses": object{strconv.Itoa(e.status): success, "default": object{"$ref": "#/components/responses/Failure"}}}
	var parameters []object
	for segment := range strings.SplitSeq(path, "/") {
		if name := strings.Trim(segment, "{}"); name != segment {
			parameters = append(parameters, object{"name": name, "in": "path", "required": true, "schema": typed("string")})
		}
	}
	for _, name := range e.query {
		kind := map[string]string{"cursor": "string"}[name]
		parameters = append(parameters, object{"name": name, "in": "query", "schema": typed(cmp.Or(kind, "integer"))})
	}
	if parameters != nil {
		op["parameters"] = parameters
	}
	if e.in.mediaType != "" {
		op["requestBody"] = object{"content": s.content(e.in, true), "required": e.in.required != nil || e.in.mediaType == formType}
	}
	if e.route == api.RouteHealth {
		op["security"] = []object{}
	}
	return op
}

func (s schemas) content(b body, request bool) object {
	schema := object{}
	switch {
	case b.mediaType == formType:
		schema = object{"type": "object", "required": []string{"file"}, "properties": object{
			"file": object{"contentMediaType": bytesType}, "overwrite": typed("boolean"),
			"visibility": object{"enum": []api.Visibility{api.Private, api.Public}}, "hosting": object{"enum": []api.Hosting{api.OwnStore, api.OnPlatform}},
		}}
	case b.shape == nil:
	case request:
		schema = s.members(b.shape)
		if delete(schema, "required"); b.required != nil {
			schema["required"] = b.required
		}
	case b.mediaType != jsonType:
		schema = object{"description": "Each line or event of the stream", "allOf": []object{s.of(b.shape)}}
	default:
		schema = s.of(b.shape)
	}
	return object{b.mediaType: object{"schema": schema}}
}

func typed(kind any) object { return object{"type": kind} }

func (s schemas) of(t reflect.Type) object {
	switch t {
	case reflect.TypeFor[time.Time]():
		return object{"type": "string", "format": "date-time"}
	case reflect.TypeFor[api.Nullable](), reflect.TypeFor[api.Change]():
		return typed([]string{"string", "null"})
	case reflect.TypeFor[uimessage.Message]():
		return object{"type": "object", "description": "An AI SDK UIMessage", "required": []string{"id", "role", "parts"}}
	case reflect.TypeFor[uimessage.Chunk]():
		return object{"type": "object", "description": "An AI SDK UIMessage chunk", "required": []string{"type"}}
	}
	if t.Implements(reflect.TypeFor[json.Marshaler]()) && t.Kind() != reflect.Pointer {
		return object{}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return s.of(t.Elem())
	case reflect.String:
		return typed("string")
	case reflect.Bool:
		return typed("boolean")
	case reflect.Float64:
		return typed("number")
	case reflect.Slice:
		return object{"type": "array", "items": s.of(t.Elem())}
	case reflect.Map:
		return object{"type": []string{"object", "null"}, "additionalProperties": s.of(t.Elem())}
	case reflect.Struct:
		return s.named(t)
	case reflect.Interface:
		return object{}
	}
	return typed("integer")
}

func (s schemas) named(t reflect.Type) object {
	name := t.Name()
	if name == "" || strings.Contains(name, "[") {
		return s.members(t)
	}
	if t.PkgPath() != reflect.TypeFor[api.Error]().PkgPath() {
		name = t.String()
	}
	if s[name] == nil {
		s[name] = object{} // so that a type can hold itself
		s[name] = s.members(t)
	}
	return object{"$ref": "#/components/schemas/" + name}
}

func (s schemas) members(t reflect.Type) object {
	properties, schema := object{}, typed("object")
	var required []string
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || name == "-" || f.Anonymous && name == "" {
			continue
		}
		if properties[cmp.Or(name, f.Name)] = s.of(f.Type); !strings.Contains(options, "omit") {
			required = append(required, cmp.Or(name, f.Name))
		}
	}
	if schema["properties"] = properties; required != nil {
		schema["required"] = required
	}
	return schema
}
