package scanner

import (
	"cmp"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
)

// A server is a registry being filled.
type server struct {
	*registry.Registry
	first membership
	// names has the place of each tool, resource and prompt, by kind and name.
	names map[string]diag.Position
}

// A membership is a package's claim on a server.
type membership struct {
	server string
	pkg    string
	// isNamed is false if the server's name is just the package's.
	isNamed bool
	at      diag.Position
}

func (s *scan) addPackage(pkg *annotatedPackage) {
	home := homeOf(pkg)
	// What has no server_name key goes where the package's tools all go.
	others := cmp.Or(soleServer(pkg), home)
	for _, f := range pkg.declarations {
		if d := f.directives[directive.Service]; d != nil {
			if target := s.join(memberOf(pkg, d), d); f.graft != nil {
				s.addGrafted(target, f, d)
			} else {
				s.addTool(target, f, d, s.describe(f, d))
			}
		}
		if d := f.directives[directive.Resource]; d != nil {
			s.addResource(s.join(others, d), f, d)
		}
		if d := f.directives[directive.Prompt]; d != nil {
			s.addPrompt(s.join(others, d), f, d)
		}
		if d := f.directives[directive.Functions]; d != nil {
			s.addFunctions(s.join(others, d), f, d)
		}
	}
	if pkg.server != nil {
		target := s.join(home, pkg.server)
		for _, file := range pkg.Syntax {
			target.Instructions = strings.TrimSpace(target.Instructions + "\n\n" + source.Describe(file.Doc, pkg.Name))
		}
	}
}

// memberOf returns the claim that a //mcp:service in a package makes.
func memberOf(pkg *annotatedPackage, tool *directive.Directive) membership {
	if tool.Has("server_name") {
		return membership{tool.Text("server_name"), pkg.PkgPath, true, tool.At("server_name")}
	}
	return homeOf(pkg)
}

func homeOf(pkg *annotatedPackage) membership {
	home := membership{server: registry.SnakeCase(pkg.Name), pkg: pkg.PkgPath}
	if pkg.server != nil {
		home.server, home.isNamed, home.at = cmp.Or(pkg.server.Text("name"), home.server), true, pkg.server.At("name")
	}
	return home
}

// soleServer returns the server that every tool of a package without
// //mcp:server names, or the zero membership.
func soleServer(pkg *annotatedPackage) (sole membership) {
	for _, f := range pkg.declarations {
		d := f.directives[directive.Service]
		if d == nil {
			continue
		}
		if pkg.server != nil || !d.Has("server_name") || (sole.isNamed && sole.server != d.Text("server_name")) {
			return membership{}
		}
		sole = memberOf(pkg, d)
	}
	return sole
}

func (s *scan) join(member membership, by *directive.Directive) *server {
	member.at = cmp.Or(member.at, by.Position)
	target := s.servers[member.server]
	if target == nil {
		if err := registry.CheckServerName(member.server); err != nil {
			s.problems.Addf(member.at, "%v", err)
		}
		target = &server{Registry: registry.New(member.server), first: member, names: map[string]diag.Position{}}
		s.servers[member.server] = target
	}
	if first := &target.first; first.pkg == member.pkg {
		first.isNamed = first.isNamed && member.isNamed
	} else if !first.isNamed || !member.isNamed {
		s.problems.Addf(member.at, "%s and %s would share the server %q only because of a package's name; "+
			"put //mcp:server name=… above each package clause, with one name to share it or two to part them", first.pkg, member.pkg, member.server)
	}
	return target
}

// claim takes a name in a server, and reports it if it is taken.
func (s *scan) claim(target *server, kind, name string, at diag.Position) {
	if first, ok := target.names[kind+" "+name]; ok {
		s.problems.Addf(at, "server %q already has the %s %q, at %s; rename one of them (a graft takes a prefix)", target.ServerName, kind, name, first)
	}
	target.names[kind+" "+name] = at
}
