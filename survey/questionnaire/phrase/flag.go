package phrase

import "canvass/survey"

// FlagOf reads a cell that only says yes or no to its column's header.
func FlagOf(text string) survey.Flag {
	w := scan(text).bare()
	t := w.take("yes", "no")
	if t == "" || len(w) > 0 {
		return survey.Unsaid
	}
	return survey.FlagOf(t == "yes")
}
