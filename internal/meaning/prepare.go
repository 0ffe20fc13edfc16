package meaning

// Prepare builds the indexes that reading any tool needs, which is otherwise done on first use.
func (v *Vocabulary) Prepare() {
	v.actions()
	v.data()
	v.injection()
	v.topics()
}
