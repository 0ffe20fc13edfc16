package schema

import (
	"bytes"
	"encoding/json"
	"errors"
)

// Parse reads one JSON value, keeping the order of keys.
func Parse(data []byte) (Value, error) {
	// This rejects trailing text and bounds the depth that decode recurses to.
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, err
	}
	return decode(json.NewDecoder(bytes.NewReader(data)))
}

// UnmarshalJSON reads an object, keeping the order of its keys.
func (o *Object) UnmarshalJSON(data []byte) error {
	value, err := Parse(data)
	if err != nil {
		return err
	}
	switch value := value.(type) {
	case Object:
		*o = value
	case Null:
	default:
		return errors.New("a schema must be a JSON object")
	}
	return nil
}

func decode(decoder *json.Decoder) (Value, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case string:
		return String(token), nil
	case float64:
		return Number(token), nil
	case bool:
		return Bool(token), nil
	case json.Delim:
		items := Array{}
		for decoder.More() {
			item, err := decode(decoder)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		if _, err := decoder.Token(); err != nil {
			return nil, err
		}
		if token == '{' {
			return pairUp(items), nil
		}
		return items, nil
	}
	return Null{}, nil
}

// pairUp makes an object of alternating keys and values. As in JavaScript, a
// repeated key keeps its first place and takes its last value.
func pairUp(items Array) Object {
	object := make(Object, 0, len(items)/2)
	places := make(map[String]int, len(items)/2)
	for i := 0; i+1 < len(items); i += 2 {
		key, _ := items[i].(String)
		if place, repeated := places[key]; repeated {
			object[place].Value = items[i+1]
			continue
		}
		places[key] = len(object)
		object = object.With(string(key), items[i+1])
	}
	return object
}
