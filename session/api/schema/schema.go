// Package schema describes a Go struct as JSON Schema and checks JSON against
// it, so that a tool's input is written down once.
//
// A field's json tag gives its name, and omitempty makes it optional. A doc
// tag describes it, and an enum tag lists a string's values with commas.
package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Schema describes a JSON value.
type Schema struct {
	kind   string
	doc    string
	enum   []string
	items  *Schema
	fields []field
}

type field struct {
	name     string
	optional bool
	*Schema
}

// For returns the schema of T, which is made of structs, slices, pointers,
// strings, numbers and booleans. Strict mode has no maps.
func For[T any]() *Schema { return of(reflect.TypeFor[T]()) }

func of(t reflect.Type) *Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return of(t.Elem())
	case reflect.String:
		return &Schema{kind: "string"}
	case reflect.Bool:
		return &Schema{kind: "boolean"}
	case reflect.Int, reflect.Int64:
		return &Schema{kind: "integer"}
	case reflect.Float64:
		return &Schema{kind: "number"}
	case reflect.Slice:
		return &Schema{kind: "array", items: of(t.Elem())}
	case reflect.Struct:
		s := &Schema{kind: "object"}
		for f := range t.Fields() {
			name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
			member := field{name, options != "", of(f.Type)}
			member.doc = f.Tag.Get("doc")
			if enum := f.Tag.Get("enum"); enum != "" {
				member.enum = strings.Split(enum, ",")
			}
			s.fields = append(s.fields, member)
		}
		return s
	}
	panic("schema: unsupported type " + t.String())
}

// MarshalJSON writes the plain form, in which optional fields may be absent.
func (s *Schema) MarshalJSON() ([]byte, error) { return s.encode(false, false), nil }

// Strict returns the form that OpenAI's strict mode asks for: every field is
// required, and an optional one may be null.
func (s *Schema) Strict() json.RawMessage { return s.encode(true, false) }

func (s *Schema) encode(strict, nullable bool) json.RawMessage {
	out := map[string]any{"type": s.kind}
	var enum []any
	for _, value := range s.enum {
		enum = append(enum, value)
	}
	if nullable {
		out["type"], enum = []string{s.kind, "null"}, append(enum, nil)
	}
	if s.enum != nil {
		out["enum"] = enum
	}
	if s.doc != "" {
		out["description"] = s.doc
	}
	if s.items != nil {
		out["items"] = s.items.encode(strict, false)
	}
	if s.kind == "object" {
		// A model writes fields in the order given here, which a map would lose.
		var properties []string
		required := []string{}
		for _, f := range s.fields {
			properties = append(properties, fmt.Sprintf("%q:%s", f.name, f.encode(strict, strict && f.optional)))
			if strict || !f.optional {
				required = append(required, f.name)
			}
		}
		out["properties"] = json.RawMessage("{" + strings.Join(properties, ",") + "}")
		out["required"], out["additionalProperties"] = required, false
	}
	data, _ := json.Marshal(out) // it holds only strings and JSON
	return data
}

// Check says what is wrong with data, in words that let a model correct it.
func (s *Schema) Check(data []byte) error {
	if !json.Valid(data) {
		return fmt.Errorf("not valid JSON: %w", json.Unmarshal(data, new(any)))
	}
	d := json.NewDecoder(strings.NewReader(string(data)))
	d.UseNumber()
	var value any
	if err := d.Decode(&value); err != nil {
		return err
	}
	return s.check(value, "")
}

// Decode checks data and reads it into the value that into points to.
func (s *Schema) Decode(data []byte, into any) error {
	if err := s.Check(data); err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func (s *Schema) check(value any, path string) error {
	ok := false
	switch v := value.(type) {
	case string:
		if ok = s.kind == "string"; ok && s.enum != nil && !slices.Contains(s.enum, v) {
			return fmt.Errorf("%s must be one of %s", path, strings.Join(s.enum, ", "))
		}
	case bool:
		ok = s.kind == "boolean"
	case json.Number:
		_, err := strconv.Atoi(v.String())
		ok = s.kind == "number" || s.kind == "integer" && err == nil
	case []any:
		ok = s.kind == "array"
		for i := 0; ok && i < len(v); i++ {
			if err := s.items.check(v[i], fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
	case map[string]any:
		if s.kind == "object" {
			return s.checkFields(v, path)
		}
	}
	if ok {
		return nil
	}
	if path == "" {
		path = "the value"
	}
	return fmt.Errorf("%s must be of type %s", path, s.kind)
}

func (s *Schema) checkFields(object map[string]any, path string) error {
	if path != "" {
		path += "."
	}
	var names []string
	for _, f := range s.fields {
		names = append(names, f.name)
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s%s is not a field; the fields are: %s", path, name, strings.Join(names, ", "))
		}
	}
	for _, f := range s.fields {
		switch value := object[f.name]; {
		case value != nil:
			if err := f.check(value, path+f.name); err != nil {
				return err
			}
		case !f.optional:
			return fmt.Errorf("%s%s is missing", path, f.name)
		}
	}
	return nil
}
