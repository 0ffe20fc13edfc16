package browser

import (
	"errors"
	"testing"

	protocol "github.com/chromedp/cdproto/webmcp"

	"github.com/toolform/toolform/schema"
)

func TestTheTwoListsOfToolsMustAgree(t *testing.T) {
	inPage := schema.Array{schema.Object{}.With("name", schema.String("pay"))}
	for name, c := range map[string]struct {
		listed     schema.Array
		registered []*protocol.Tool
		want       error
	}{
		"neither has any":   {nil, nil, nil},
		"both have it":      {inPage, []*protocol.Tool{{Name: "pay"}}, nil},
		"only DevTools":     {nil, []*protocol.Tool{{Name: "pay"}}, ErrDisagreement},
		"only the page":     {inPage, nil, ErrDisagreement},
		"under other names": {inPage, []*protocol.Tool{{Name: "buy"}}, ErrDisagreement},
	} {
		if tools, err := matchTools(c.listed, c.registered); !errors.Is(err, c.want) || err == nil && len(tools) != len(c.listed) {
			t.Errorf("%s: got %d tools and %v", name, len(tools), err)
		}
	}
}
