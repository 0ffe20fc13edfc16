// Package memo remembers results, so that each is worked out once.
package memo

// Map holds the results for the keys asked for so far. The zero value is ready for use.
type Map[K comparable, V any] map[K]V

// Get returns the result for a key, and calls compute for it the first time.
// If compute asks for its own key, as in a cycle of references, it gets the zero value.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	result, known := (*m)[key]
	if !known {
		if *m == nil {
			*m = Map[K, V]{}
		}
		(*m)[key] = result
		result = compute()
		(*m)[key] = result
	}
	return result
}
