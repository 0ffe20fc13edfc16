package config

// Find returns the nearest config file in or above folder, or "".
func Find(folder string) string { return find(folder) }
