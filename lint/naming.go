package lint

func namingRules() []*Rule { return nil }
