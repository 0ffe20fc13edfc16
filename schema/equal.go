package schema

import "slices"

// Equal reports whether two values are the same, the order of keys included.
// A nil value equals only nil.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case Object:
		b, ok := b.(Object)
		return ok && slices.EqualFunc(a, b, func(x, y Member) bool {
			return x.Key == y.Key && Equal(x.Value, y.Value)
		})
	case Array:
		b, ok := b.(Array)
		return ok && slices.EqualFunc(a, b, Equal)
	}
	return a == b
}
