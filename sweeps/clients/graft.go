package main

import (
	"fmt"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/tools/go/packages"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

const header = `package tools

import (
	"os"

	api %q
)

//mcp:instance
func Connect() (*api.Client, error) {
	base := os.Getenv("STAND_IN")
	%s
}
`

// writeGrafts grafts every service of a library, which is each field of its Client
// that has methods, or else the Client itself.
func writeGrafts(lib library, dir string) error {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, lib.path)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		return fmt.Errorf("%s did not load: %w", lib.path, err)
	}
	pkg := loaded[0].Types
	var services []string
	for field := range pkg.Scope().Lookup("Client").Type().Underlying().(*types.Struct).Fields() {
		if name := serviceName(field, pkg); name != "" && !slices.Contains(services, name) {
			services = append(services, name)
		}
	}
	if services == nil {
		services = []string{"Client"}
	}
	source := fmt.Sprintf(header, lib.path, lib.build)
	for _, name := range services {
		prefix := strings.NewReplacer("Service", "", "Interface", "").Replace(name)
		source += fmt.Sprintf("\n//mcp:graft include=* prefix=%s\ntype %s = api.%[2]s\n", registry.SnakeCase(prefix), name)
	}
	return os.CopyFS(dir, fstest.MapFS{"tools/tools.go": {Data: []byte(source)}, profilefile.ConfigPath: {Data: profilefile.NewConfig()}})
}

func serviceName(field *types.Var, pkg *types.Package) string {
	t := field.Type()
	if pointer, isPointer := t.(*types.Pointer); isPointer {
		t = pointer.Elem()
	}
	named, isNamed := t.(*types.Named)
	if !field.Exported() || !isNamed || named.Obj().Pkg() != pkg || !named.Obj().Exported() {
		return ""
	}
	if !types.IsInterface(named) {
		t = types.NewPointer(named)
	}
	for method := range types.NewMethodSet(t).Methods() {
		if method.Obj().Exported() && method.Obj().Name() != "String" {
			return named.Obj().Name()
		}
	}
	return ""
}
