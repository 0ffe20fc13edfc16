package memo

import "testing"

func TestGet(t *testing.T) {
	var results Map[string, int]
	calls := 0
	compute := func() int {
		calls++
		return 7 + results.Get("a", func() int { return 100 })
	}
	if first, second := results.Get("a", compute), results.Get("a", compute); first != 7 || second != 7 || calls != 1 {
		t.Errorf("got %d and %d in %d calls, want 7 twice in one call, with 0 for the cycle", first, second, calls)
	}
}
