package lint

func privacyRules() []*Rule { return nil }
