package decipher

// IsElement reports whether a program, or a fragment of one, can start with
// an element of this name.
func IsElement(name string) bool {
	return name == "survey" || isFlowOnly(name) || isQuestionPart(name)
}

func isQuestion(name string) bool {
	switch name {
	case "radio", "checkbox", "select", "number", "float", "text", "textarea", "autofill":
		return true
	}
	return false
}

func isCell(name string) bool {
	switch name {
	case "row", "col", "choice", "noanswer", "group", "case":
		return true
	}
	return false
}

func isFlowOnly(name string) bool {
	switch name {
	case "suspend", "block", "loop", "looprow", "term", "goto", "quota", "marker", "finish",
		"define", "condition", "samplesources", "html", "pipe", "logic":
		return true
	}
	return isQuestion(name)
}

func isQuestionPart(name string) bool {
	switch name {
	case "title", "comment", "insert", "exec", "res", "style", "virtual", "net", "note",
		"validate", "validateRow", "validateCol", "validateCell":
		return true
	}
	return isCell(name)
}

// holds says what an element can contain, for finding the end of an unclosed one.
func holds(parent, child string) bool {
	switch {
	case parent == "survey", parent == "loop":
		return true
	case parent == "block":
		return child != "looprow"
	case parent == "suspend", parent == "insert", parent == "goto", parent == "br", parent == "img":
		return false
	case isQuestion(parent), parent == "define", parent == "pipe", parent == "samplesources", parent == "samplesource":
		return !isFlowOnly(child)
	}
	return child != parent && !IsElement(child)
}
