package python

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Str returns what str(v) does.
func (t *Thread) Str(v Value) string {
	switch v := v.(type) {
	case string:
		t.chargeBytes(len(v))
		return v
	case float64:
		return FormatFloat(v)
	case Stringer:
		return v.Str(t)
	}
	return t.repr(v)
}

// FormatFloat returns what str(f) does: at most 12 significant digits.
func FormatFloat(f float64) string { return floatText(f, 11, 11) }

// floatText writes f with that many digits after the first (-1 for as many as
// it needs), in exponent form from 10 to the power limit.
func floatText(f float64, digits, limit int) string {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(f), "+"))
	}
	f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'e', digits, 64), 64)
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= math.Pow10(limit)) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	return choose(strings.Contains(text, "."), text, text+".0")
}

func (t *Thread) repr(v Value) string {
	switch v := Known(v).(type) {
	case nil:
		return "None"
	case bool:
		return choose(v, "True", "False")
	case int:
		return strconv.Itoa(v)
	case float64:
		return floatText(v, -1, 16)
	case string:
		t.charge(len(v) / 4)
		return quote(v)
	case *List:
		items := t.joinReprs(v.Items, t.repr)
		return choose(v.Tuple, "("+items+choose(len(v.Items) == 1, ",)", ")"), "["+items+"]")
	case *Dict:
		if v.set {
			return "set([" + t.joinReprs(v.keys(), t.repr) + "])"
		}
		return "{" + t.joinReprs(v.keys(), func(key Value) string { return t.repr(key) + ": " + t.repr(t.find(v, key).value) }) + "}"
	}
	panic(t.Unmodelled("the text of an object"))
}

func (t *Thread) joinReprs(items []Value, spell func(Value) string) string {
	t.enter()
	defer t.leave()
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = spell(item)
		t.chargeBytes(32 + len(parts[i]))
	}
	return strings.Join(parts, ", ")
}

func quote(s string) string {
	mark := choose[byte](strings.Contains(s, "'") && !strings.Contains(s, `"`), '"', '\'')
	out := []byte{mark}
	for _, c := range []byte(s) {
		switch escape := strings.IndexByte("\n\r\t", c); {
		case c == mark || c == '\\':
			out = append(out, '\\', c)
		case escape >= 0:
			out = append(out, '\\', "nrt"[escape])
		case c < ' ' || c > '~':
			out = fmt.Appendf(out, `\x%02x`, c)
		default:
			out = append(out, c)
		}
	}
	return string(append(out, mark))
}

// layout is how one value is formatted, by % or by format().
type layout struct {
	fill             string
	align, sign      byte
	commas           bool
	width, precision int // precision is -1 when absent
	verb             byte
}

// percent implements format % values.
func (t *Thread) percent(format string, values Value) string {
	args := []Value{values}
	if tuple, ok := values.(*List); ok && tuple.Tuple {
		args = tuple.Items
	}
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(format, "%")
		t.chargeBytes(16 + len(before))
		out.WriteString(before)
		if !found {
			break
		}
		if key, after, ok := strings.Cut(rest, ")"); ok && rest[0] == '(' {
			args, rest = []Value{t.index(values, key[1:])}, after
		}
		var l layout
		switch l, format = t.percentLayout(rest); {
		case l.verb == '%':
			out.WriteByte('%')
		case len(args) == 0:
			t.Raise("TypeError", "not enough arguments for format string")
		default:
			out.WriteString(t.formatted(args[0], l))
			args = args[1:]
		}
	}
	if kind := typeName(values); len(args) > 0 && kind != "dict" && kind != "list" {
		t.Raise("TypeError", "not all arguments converted during string formatting")
	}
	return out.String()
}

func (t *Thread) percentLayout(spec string) (l layout, rest string) {
	rest = strings.TrimLeft(spec, "-+ 0#")
	has := func(flag string) bool { return strings.Contains(spec[:len(spec)-len(rest)], flag) }
	l = layout{fill: " ", align: choose[byte](has("-"), '<', '>'), sign: choose(has("+"), '+', choose[byte](has(" "), ' ', 0))}
	zeros := has("0") && !has("-")
	rest = strings.TrimPrefix(l.readSizes(rest), "l")
	if rest == "" {
		t.Raise("ValueError", "incomplete format")
	}
	switch l.verb = rest[0]; l.verb {
	case 'i', 'u':
		l.verb = 'd'
	case '%', 's', 'r', 'd', 'x', 'X', 'o', 'e', 'E', 'f', 'F', 'g', 'G':
	case '*', 'c':
		panic(t.Unmodelled("the format %" + rest[:1]))
	default:
		t.Raise("ValueError", "unsupported format character %s", quote(rest[:1]))
	}
	if zeros && l.verb != 's' {
		l.fill, l.align = "0", '='
	}
	return l, rest[1:]
}

// readSizes reads "width,.precision" and returns what follows.
func (l *layout) readSizes(spec string) string {
	number := func() int {
		rest := strings.TrimLeft(spec, "0123456789")
		n, _ := strconv.Atoi(spec[:len(spec)-len(rest)])
		spec = rest
		return min(n, 1<<30)
	}
	l.width, l.precision = number(), -1
	spec, l.commas = strings.CutPrefix(spec, ",")
	if rest, ok := strings.CutPrefix(spec, "."); ok {
		spec = rest
		l.precision = number()
	}
	return spec
}

// format implements format(v, spec).
func (t *Thread) format(v Value, spec string) string {
	if spec == "" {
		return t.Str(v)
	}
	_, numeric := AsFloat(Known(v))
	l := layout{fill: " ", align: choose[byte](numeric, '>', '<')}
	if _, n := utf8.DecodeRuneInString(spec); len(spec) > n && strings.IndexByte("<>^=", spec[n]) >= 0 {
		l.fill, l.align, spec = spec[:n], spec[n], spec[n+1:]
	} else if strings.IndexByte("<>^=", spec[0]) >= 0 {
		l.align, spec = spec[0], spec[1:]
	} else if strings.HasPrefix(strings.TrimLeft(spec, "+- "), "0") {
		l.fill, l.align = "0", '='
	}
	if spec != "" && strings.IndexByte("+- ", spec[0]) >= 0 {
		l.sign, spec = choose(spec[0] == '-', 0, spec[0]), spec[1:]
	}
	_, isFloat := v.(float64)
	switch spec = l.readSizes(spec); {
	case len(spec) > 1 || spec == "d" && isFloat || spec != "" && spec != "s" && !numeric:
		t.Raise("ValueError", "invalid format %s for a '%s'", quote(spec), typeName(v))
	case spec != "":
		l.verb = spec[0]
	case !numeric:
		l.verb = 's'
	case !isFloat:
		l.verb = 'd'
	}
	return t.formatted(v, l)
}

func (t *Thread) formatted(v Value, l layout) string {
	t.charge(l.width/4 + max(l.precision, 0)/4)
	var sign, text string
	if l.verb == 's' || l.verb == 'r' {
		text = choose(l.verb == 's', t.Str, t.repr)(v)
		if l.precision >= 0 {
			text = t.substring(text, slice{upper: l.precision})
		}
	} else {
		var negative bool
		if text, negative = strings.CutPrefix(t.digits(v, l), "-"); negative || l.sign != 0 {
			sign = string(choose(negative, '-', l.sign))
		}
	}
	return l.pad(sign, text)
}

func (l layout) pad(sign, text string) string {
	missing := max(0, max(l.width, 0)-len(sign)-utf8.RuneCountInString(text))
	if l.align == '=' {
		return sign + strings.Repeat(l.fill, missing) + text
	}
	left := choose(l.align == '<', 0, choose(l.align == '^', missing/2, missing))
	return strings.Repeat(l.fill, left) + sign + text + strings.Repeat(l.fill, missing-left)
}

func (t *Thread) digits(v Value, l layout) (text string) {
	f, precision := t.Float(v), choose(l.precision < 0, 6, l.precision)
	switch l.verb {
	case 'd', 'n':
		text = fmt.Sprintf("%.*d", max(l.precision, 1), t.truncate(v))
	case 'x', 'X', 'o', 'b':
		text = fmt.Sprintf("%"+string(l.verb), t.truncate(v))
	case 'e', 'E', 'f', 'F', 'g', 'G':
		text = fmt.Sprintf("%.*"+string(l.verb), precision, f)
	case '%':
		text = fmt.Sprintf("%.*f%%", precision, f*100)
	case 0:
		significant := choose(l.precision < 0, 12, max(l.precision, 1))
		text = floatText(f, significant-1, significant-1)
	default:
		t.Raise("ValueError", "unknown format code '%c'", l.verb)
	}
	if l.commas {
		first := choose(text[0] == '-', 1, 0)
		for i := len(text) - len(strings.TrimLeft(text[first:], "0123456789")) - 3; i > first; i -= 3 {
			text = text[:i] + "," + text[i:]
		}
	}
	return text
}

// braces implements template.format(…).
func (t *Thread) braces(template string, args Args) string {
	var out strings.Builder
	for next := 0; ; {
		at := strings.IndexAny(template, "{}")
		if at < 0 {
			return out.String() + template
		}
		out.WriteString(template[:at])
		template = template[at:]
		if len(template) > 1 && template[1] == template[0] {
			out.WriteByte(template[0])
			template = template[2:]
			continue
		}
		field, rest, closed := strings.Cut(template[1:], "}")
		if !closed || template[0] == '}' {
			t.Raise("ValueError", "single '%c' in format string", template[0])
		}
		field, spec, _ := strings.Cut(field, ":")
		field, conversion, _ := strings.Cut(field, "!")
		if strings.ContainsAny(field, ".[") || strings.Contains(spec, "{") {
			panic(t.Unmodelled("a compound field in a format string"))
		}
		v := t.field(cmp.Or(field, strconv.Itoa(next)), args)
		if conversion != "" {
			v = choose(conversion == "r", t.repr, t.Str)(v)
		}
		out.WriteString(t.format(v, spec))
		template, next = rest, next+1
	}
}

func (t *Thread) field(name string, args Args) Value {
	if position, err := strconv.Atoi(name); err == nil {
		return args.Positional[t.Position(position, len(args.Positional))]
	}
	v := args.Or(-1, name, absent{})
	if v == (absent{}) {
		t.Raise("KeyError", "%s", quote(name))
	}
	return v
}
