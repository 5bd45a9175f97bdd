package typings

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// Read lists the members that a directory of declarations documents.
//
// It relies on their layout: a namespace pf, two spaces a level, a doc comment on each member,
// "// # Topic" above each group, and options either written in place or in an interface named *Options.
func Read(files fs.FS) []Entry {
	r := reader{
		opening: regexp.MustCompile(`^(?:abstract )?(class|interface|namespace) (\w+)`),
		member:  regexp.MustCompile(`^(static |function |const )?(?:readonly )?(\w+)\??[(<:]`),
		options: regexp.MustCompile(`\b\w+Options\b`),
		bodies:  map[string]*body{},
	}
	names, _ := fs.Glob(files, "*.d.ts") // the pattern is valid
	for _, name := range names {
		if _, inside, found := strings.Cut(contents(files, name), "declare namespace pf {\n"); found {
			r.lines = strings.Split(inside, "\n")
			r.readBody("pf")
		}
	}
	return r.entries()
}

type reader struct {
	opening, member, options *regexp.Regexp

	lines   []string
	topic   string
	members []declaration
	bodies  map[string]*body
}

// body is what stands between the braces of a class, an interface or a namespace.
type body struct {
	heading string
	members []declaration
}

type declaration struct {
	Entry
	// rest is the text after the name.
	rest string
}

func (r *reader) next() string {
	line := strings.TrimSpace(r.lines[0])
	r.lines = r.lines[1:]
	return line
}

func (r *reader) readBody(owner string) {
	var doc string
	for len(r.lines) > 0 {
		switch line := r.next(); {
		case line == "}":
			return
		case strings.HasPrefix(line, "// # "):
			r.topic = line[len("// # "):]
		case line == "" || strings.HasPrefix(line, "//"):
		case strings.HasPrefix(line, "/**"):
			doc = r.readUntil(line, "\n", func(text string) bool { return strings.HasSuffix(text, "*/") })
		default:
			r.readDeclaration(owner, line, doc)
			doc = ""
		}
	}
}

func (r *reader) readUntil(text, separator string, complete func(string) bool) string {
	for !complete(text) && len(r.lines) > 0 {
		text += separator + r.next()
	}
	return text
}

func (r *reader) readDeclaration(owner, line, doc string) {
	d := declaration{Entry: Entry{Owner: strings.TrimSuffix(owner, "Methods"), Topic: r.topic}}
	d.Description, d.Example = splitDoc(doc)
	if opening := r.opening.FindStringSubmatch(line); opening != nil {
		kind, name := opening[1], opening[2]
		if d.Name = name; kind != "interface" {
			r.members = append(r.members, d)
		}
		if kind == "namespace" {
			name = owner + "." + name
		}
		r.bodies[name] = &body{heading: line[len(opening[0]):]}
		if strings.HasSuffix(line, "{") {
			r.readBody(name)
		}
		return
	}
	text := r.readUntil(line, " ", func(text string) bool {
		return strings.HasSuffix(text, ";") && len(split(text+"next", ';')) > 1
	})
	member := r.member.FindStringSubmatch(text)
	if member == nil || member[2] == "constructor" {
		return
	}
	if member[1] == "static " {
		d.Owner = "pf." + d.Owner
	}
	d.Name, d.rest = member[2], text[len(member[0])-1:]
	if strings.HasSuffix(owner, "Options") {
		r.bodies[owner].members = append(r.bodies[owner].members, d)
	} else {
		r.members = append(r.members, d)
	}
}

func splitDoc(doc string) (description, example string) {
	doc = strings.TrimSuffix(strings.TrimPrefix(doc, "/**"), "*/")
	doc = strings.NewReplacer("\n* ", " ", "\n*", " ", `*\/`, "*/").Replace(doc)
	description, example, _ = strings.Cut(doc, "@example")
	return strings.Join(strings.Fields(description), " "), strings.TrimSpace(example)
}

// entries describes each member once, by its first overload and the options of them all.
func (r *reader) entries() []Entry {
	var entries []Entry
	for _, d := range r.members {
		if n := len(entries); n == 0 || entries[n-1].Owner != d.Owner || entries[n-1].Name != d.Name {
			if d.Description == "" {
				continue
			}
			d.OptionDocs = map[string]string{}
			entries = append(entries, d.Entry)
		}
		entry := &entries[len(entries)-1]
		if signature := d.Name + r.parameters(entry, d.rest); entry.Signature == "" {
			entry.Signature = signature
		}
	}
	return entries
}

// parameters writes a member's parameter list without types, and notes its options in the entry.
func (r *reader) parameters(entry *Entry, rest string) string {
	if strings.HasPrefix(rest, "<") {
		r.addOptions(entry, inside(rest))
		rest = rest[len(inside(rest))+len("<>"):]
	}
	if !strings.HasPrefix(rest, "(") {
		return ""
	}
	if entry.Returns == "" {
		entry.Returns = strings.Replace(strings.Trim(rest[len(inside(rest))+len("()"):], ": ;"), "FrameOf<", "DataFrame<", 1)
	}
	var names []string
	for _, parameter := range split(inside(rest), ',') {
		name, kind, _ := strings.Cut(parameter, ":")
		if name == "this" {
			continue
		}
		keys := r.addOptions(entry, kind)
		if len(keys) > 0 && strings.HasPrefix(name, "options") {
			name = "{ " + strings.Join(keys, ", ") + " }"
		}
		names = append(names, name)
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// addOptions notes the option keys that a parameter's type has, and returns them.
func (r *reader) addOptions(entry *Entry, kind string) (keys []string) {
	add := func(key, doc string) {
		if keys = append(keys, key); !slices.Contains(entry.OptionKeys, key) {
			entry.OptionKeys, entry.OptionDocs[key] = append(entry.OptionKeys, key), doc
		}
	}
	for _, choice := range split(kind, '|') {
		if !strings.HasPrefix(choice, "{") {
			continue
		}
		for _, field := range split(inside(choice), ';') {
			if key, _, optional := strings.Cut(field, "?:"); optional && !strings.Contains(key, "[") {
				add(key, "")
			}
		}
	}
	for _, name := range r.options.FindAllString(kind, -1) {
		if b := r.bodies[name]; b != nil {
			keys = append(keys, r.addOptions(entry, b.heading)...)
			for _, option := range b.members {
				add(option.Name, option.Description)
			}
		}
	}
	return keys
}

// depthChange says whether the character at i opens or closes a bracket.
func depthChange(text string, i int) int {
	switch {
	case strings.IndexByte("([{<", text[i]) >= 0:
		return 1
	case strings.IndexByte(")]}>", text[i]) >= 0 && !strings.HasSuffix(text[:i+1], "=>"):
		return -1
	}
	return 0
}

// inside returns what the bracket at the start of the text encloses.
func inside(text string) string {
	depth := 0
	for i := range text {
		if depth += depthChange(text, i); depth == 0 {
			return text[1:i]
		}
	}
	return text[1:]
}

// split cuts text at each separator outside brackets. A separator at the very end starts no part.
func split(text string, separator byte) []string {
	var parts []string
	depth, start := 0, 0
	for i := range text {
		if depth += depthChange(text, i); depth == 0 && text[i] == separator {
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	if last := strings.TrimSpace(text[start:]); last != "" {
		parts = append(parts, last)
	}
	return parts
}
