package lsp

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestPositionsFollowTheSpecification(t *testing.T) {
	pieces := []string{"a", "<input>", "é", "語", "😀", "👩‍👩‍👧", "\n", "\r\n", "\rx", "\u2028", strings.Repeat("😀x", 700)}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		mark := strings.Repeat("\uFEFF", round%2)
		text, cuts := "", []int{0}
		for range random.IntN(25) {
			text += pieces[random.IntN(len(pieces))]
			cuts = append(cuts, len(text))
		}
		l := newLocator(mark + text)
		for _, offset := range cuts {
			want := positionAfter(mark + text[:offset])
			if got := l.position(offset); got != want {
				t.Fatalf("offset %d of %q is at %v, want %v", offset, text, got, want)
			}
			if got := l.offset(want); got != offset {
				t.Fatalf("%v of %q is offset %d, want %d", want, text, got, offset)
			}
		}
	}
}

func TestPositionsOutOfRangeAreClamped(t *testing.T) {
	const text = "a😀\r\nb"
	for at, want := range map[position]int{{0, 99}: 5, {0, 2}: 1, {1, 99}: 8, {99, 0}: 8, {-1, -1}: 0} {
		if got := offsetOf(text, at); got != want {
			t.Errorf("%v is offset %d, want %d", at, got, want)
		}
	}
	backwards := contentChange{&textRange{position{1, 0}, position{0, 0}}, "x"}
	if got := applyChange(text, backwards); got != "a😀\r\nxb" {
		t.Errorf("a backward range gave %q", got)
	}
}

func TestPathOf(t *testing.T) {
	for _, test := range []struct {
		uri     string
		windows bool
		want    string
	}{
		{"file:///srv/my%20site/caf%C3%A9%23.html", false, "/srv/my site/café#.html"},
		{"file:///c%3A/site/a.html", true, `c:\site\a.html`},
		{"file:///C:/site/a.html", true, `C:\site\a.html`},
		{"file://host/share/a.html", true, `\\host\share\a.html`},
		{"untitled:Untitled-1", false, ""},
	} {
		if got := pathOf(test.uri, test.windows); got != test.want {
			t.Errorf("%s names %q, want %q", test.uri, got, test.want)
		}
	}
	for path, want := range map[string]string{"/a b/#.toml": "file:///a%20b/%23.toml", "C:/a.toml": "file:///C:/a.toml", "//host/share/a": "file://host/share/a"} {
		if got := uriOf(path); got != want {
			t.Errorf("the URI of %s is %s, want %s", path, got, want)
		}
	}
}
