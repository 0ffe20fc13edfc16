package browser

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/audits"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
)

// FormIssue is one of DevTools' FormModelContext issues, with the name attribute of its element.
type FormIssue struct{ Kind, Name string }

// FormIssues returns the issues of the page that Ask loaded last.
func (o *Oracle) FormIssues(ctx context.Context) (map[FormIssue]bool, error) {
	var details []*audits.GenericIssueDetails
	listen := func(listener func(any)) {
		o.tab.mu.Lock()
		defer o.tab.mu.Unlock()
		o.tab.state.listener = listener
	}
	listen(func(event any) {
		if added, ok := event.(*audits.EventIssueAdded); ok && added.Issue.Details.GenericIssueDetails != nil {
			details = append(details, added.Issue.Details.GenericIssueDetails)
		}
	})
	// Enabling the domain replays the page's issues.
	_, err := send(ctx, o.tab, audits.Enable, cdp.Empty{})
	if err == nil {
		_, err = send(ctx, o.tab, audits.Disable, cdp.Empty{})
	}
	listen(nil)
	issues := map[FormIssue]bool{}
	for _, detail := range details {
		kind, isOurs := strings.CutPrefix(string(detail.ErrorType), "FormModelContext")
		if !isOurs {
			continue
		}
		described, err := send(ctx, o.tab, dom.DescribeNode, dom.DescribeNodeParams{BackendNodeID: detail.ViolatingNodeID})
		if err != nil {
			return nil, err
		}
		issue := FormIssue{Kind: kind}
		for i, attributes := 0, described.Node.Attributes; i < len(attributes); i += 2 {
			if attributes[i] == "name" {
				issue.Name = attributes[i+1]
			}
		}
		issues[issue] = true
	}
	return issues, err
}
