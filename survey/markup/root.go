package markup

import "strings"

// FirstElement returns the name of the first element in text, or "" if
// anything but white space, comments and declarations comes before it.
func FirstElement(text string) string {
	for {
		text = strings.TrimLeft(text, space)
		switch {
		case strings.HasPrefix(text, commentOpen):
			_, text, _ = strings.Cut(text, commentClose)
		case strings.HasPrefix(text, "<?"), strings.HasPrefix(text, "<!"):
			_, text, _ = strings.Cut(text, ">")
		case strings.HasPrefix(text, "<"):
			return nameAt(text, 1)
		default:
			return ""
		}
	}
}
