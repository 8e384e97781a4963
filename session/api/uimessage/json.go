package uimessage

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
)

// members holds the keys of a JSON object.
type members map[string]json.RawMessage

// with returns a copy that has a key set, or m itself for an absent value.
func (m members) with(key string, value json.RawMessage) members {
	if value == nil {
		return m
	}
	next := members{key: value}
	for k, v := range m {
		if k != key {
			next[k] = v
		}
	}
	return next
}

// A field ties a key to a struct field. An empty field is left out unless it
// is required, since the SDK rejects null for an optional key.
type field struct {
	key      string
	value    any // a pointer
	required bool
}

// decode fills the fields and returns the other keys, among them any whose
// value has a shape that its field cannot hold.
func decode(data []byte, fields []field) (members, error) {
	var rest members
	if err := json.Unmarshal(data, &rest); err != nil {
		return nil, err
	}
	for _, f := range fields {
		value, present := rest[f.key]
		if !present {
			continue
		}
		if raw, ok := f.value.(*json.RawMessage); ok {
			*raw = value
		} else if json.Unmarshal(value, f.value) != nil {
			reflect.ValueOf(f.value).Elem().SetZero()
			continue
		}
		delete(rest, f.key)
	}
	if len(rest) == 0 {
		return nil, nil
	}
	return rest, nil
}

func encode(fields []field, rest members) ([]byte, error) {
	out := []byte{'{'}
	add := func(key []byte, value []byte) {
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(append(out, key...), ':'), value...)
	}
	for _, f := range fields {
		if rest[f.key] != nil || !f.required && reflect.ValueOf(f.value).Elem().IsZero() {
			continue
		}
		value, err := marshal(f.value)
		if err != nil {
			return nil, err
		}
		add([]byte(`"`+f.key+`"`), value)
	}
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		add(JSON(key), rest[key])
	}
	return append(out, '}'), nil
}

func (m *Message) fields() []field {
	return []field{{"id", &m.ID, true}, {"role", &m.Role, true}, {"metadata", &m.Metadata, false}, {"parts", &m.Parts, true}}
}

// MarshalJSON implements json.Marshaler.
func (m Message) MarshalJSON() ([]byte, error) {
	if m.Parts == nil {
		m.Parts = []Part{}
	}
	return encode(m.fields(), m.extra)
}

// UnmarshalJSON implements json.Unmarshaler.
func (m *Message) UnmarshalJSON(data []byte) (err error) {
	*m = Message{}
	m.extra, err = decode(data, m.fields())
	return err
}

func (p *Part) fields() []field {
	return []field{
		{"type", &p.Type, true},
		{"id", &p.ID, false},
		{"toolName", &p.ToolName, false},
		{"toolCallId", &p.ToolCallID, false},
		{"text", &p.Text, p.Type == TextPart || p.Type == ReasoningPart},
		{"state", &p.State, false},
		{"providerMetadata", &p.ProviderMetadata, false},
		{"mediaType", &p.MediaType, false},
		{"filename", &p.Filename, false},
		{"url", &p.URL, false},
		{"data", &p.Data, false},
		{"rawInput", &p.RawInput, false},
		{"input", &p.Input, false},
		{"output", &p.Output, p.State == OutputAvailable},
		{"errorText", &p.ErrorText, p.State == OutputError},
	}
}

// MarshalJSON implements json.Marshaler.
func (p Part) MarshalJSON() ([]byte, error) { return encode(p.fields(), p.extra) }

// UnmarshalJSON implements json.Unmarshaler.
func (p *Part) UnmarshalJSON(data []byte) (err error) {
	*p = Part{}
	p.extra, err = decode(data, p.fields())
	return err
}
