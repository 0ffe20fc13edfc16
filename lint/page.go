package lint

func pageRules() []*Rule { return nil }
