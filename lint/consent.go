package lint

func consentRules() []*Rule { return nil }
