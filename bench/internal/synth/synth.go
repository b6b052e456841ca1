// Package synth writes Go modules with many annotated methods.
package synth

import (
	"bytes"
	"embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"text/template"
)

const (
	// Module is the path that the module's go.mod must declare.
	Module = "example.com/synth"
	// Pattern matches the service packages, and not what is generated from them.
	Pattern = "./services/..."
	// Server is the name of the one server that they make up.
	Server = "catalog"
)

// A Spec is the size of a module.
type Spec struct {
	Packages int
	// Annotated is how many of the packages have directives.
	Annotated int
	// Methods is per package.
	Methods int
	// Depth is how many structs are nested in the argument and the result of each
	// package's first method, and Width how many more fields the innermost has.
	Depth, Width int
	// Profiles is the length of a chain of them, of which the last is generated.
	Profiles int
}

// Tools returns the number of tools.
func (s Spec) Tools() int { return s.Annotated * s.Methods }

type service struct {
	Name      string
	Annotated bool
	Methods   []method
	// Levels are the fields of the structs that Spec.Depth asks for.
	Levels [][]field
}

// Every method has types of its own, so that nothing can be shared between tools.
type method struct {
	ID          int
	Args, Reply []field
}

type field struct{ Name, Key, Type string }

//go:embed *.tmpl
var files embed.FS

var templates = template.Must(template.ParseFS(files, "*.tmpl"))

// Write writes the services to dir, with mcpgraft's configuration and a command
// for each peer, in cmd/catalog-PEER.
func Write(dir string, spec Spec, seed uint64, peers []string) error {
	r := rand.New(rand.NewPCG(seed, 0))
	var annotated []service
	for p := range spec.Packages {
		s := service{Name: fmt.Sprint("area", p), Annotated: p < spec.Annotated}
		for m := range spec.Methods {
			id := p*spec.Methods + m
			s.Methods = append(s.Methods, method{id, fields(r, "Option", id), fields(r, "Value", id)})
		}
		s.nest(r, spec)
		if s.Annotated {
			annotated = append(annotated, s)
		}
		if err := render(filepath.Join(dir, "services", s.Name, "service.go"), "service.tmpl", s); err != nil {
			return err
		}
	}
	for _, peer := range peers {
		data := map[string]any{"Module": Module, "Peer": peer, "Services": annotated}
		if err := render(filepath.Join(dir, "cmd", Server+"-"+peer, "main.go"), "peer.tmpl", data); err != nil {
			return err
		}
	}
	return render(filepath.Join(dir, "mcp_editor", "editor_config.json"), "config.tmpl", config(spec))
}

// nest links the levels by pointers: the Go compiler takes minutes over thousands that hold each other by value.
func (s *service) nest(r *rand.Rand, spec Spec) {
	holders := []*[]field{&s.Methods[0].Args, &s.Methods[0].Reply}
	s.Levels = make([][]field, spec.Depth)
	for i := range s.Levels {
		for _, holder := range holders {
			*holder = append(*holder, field{"Inner", "inner", fmt.Sprint("*Level", i)})
		}
		s.Levels[i], holders = fields(r, "Part", i), []*[]field{&s.Levels[i]}
	}
	for i := range spec.Width {
		*holders[0] = append(*holders[0], fields(r, "Column", spec.Depth+i)[0])
	}
}

// A profile builds on another, and leaves out one more tool.
type profile struct {
	Key, Base, Excluded string
	Enabled             bool
}

func config(spec Spec) map[string]any {
	profiles, base := make([]profile, spec.Profiles), "mcp_"+Server
	for i := range profiles {
		profiles[i] = profile{fmt.Sprint("mcp_link", i), base, fmt.Sprint("find_", i), i == len(profiles)-1}
		base = profiles[i].Key
	}
	return map[string]any{"Pattern": Pattern, "Profiles": profiles}
}

// Reword gives a comment to the innermost struct of a module that was written to spec.
func Reword(dir string, spec Spec) error {
	name, declaration := filepath.Join(dir, "services", "area0", "service.go"), fmt.Sprintf("type Level%d ", spec.Depth-1)
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(name, bytes.Replace(text, []byte(declaration), []byte("// It holds no other.\n"+declaration), 1), 0o644)
}

// EditionTool is the one that Revise adds.
const EditionTool = "edition"

// Edition is what that tool returns.
func Edition(n int) string { return fmt.Sprintf("edition %d.", n) }

// Revise saves a source file as a developer would. It holds a tool whose description
// has the number described, and which returns Edition(returned).
func Revise(dir string, described, returned int) error {
	data := map[string]any{"Described": described, "Returned": Edition(returned)}
	return render(filepath.Join(dir, "services", "area0", "edition.go"), "edition.tmpl", data)
}

func fields(r *rand.Rand, prefix string, id int) []field {
	types := []string{"string", "int", "bool", "float64", "[]string", "time.Time", "Address"}
	all := make([]field, 2+r.IntN(4))
	for i := range all {
		all[i] = field{fmt.Sprintf("%s%dx%d", prefix, id, i), fmt.Sprintf("field_%d_%d", id, i), types[r.IntN(len(types))]}
	}
	return all
}

func render(path, name string, data any) error {
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, name, data); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}
