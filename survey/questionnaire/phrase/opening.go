package phrase

// NamesType reports whether text opens with the name of a question type,
// whatever follows it.
func NamesType(text string) bool {
	w := scan(text).bare()
	w.skip("note", "colon", "size")
	return w.at("single", "multi", "dropdown", "ranking", "number", "decimal", "opentext", "grid", "total") && !w.has("you") && !w.at("pick")
}
