package profile

import (
	"cmp"
	"go/build"
	"net/netip"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// PackageDir is the folder, within a server's output folder, of its importable package.
const PackageDir = "mcp_server"

// locate checks where a server is written and started.
func (r *resolver) locate(server *Server, rootPackage string) {
	profile := server.Profile
	server.OutputDir = profilefile.CleanPath(cmp.Or(profile.OutputDir, profilefile.DefaultOutputDir(server.Key)))
	server.Package = path.Join(rootPackage, server.OutputDir)
	if !profilefile.IsInside(server.OutputDir) {
		r.problems.Addf(profile.At("output_dir"), "output_dir %q is outside the root; give a relative path inside it", profile.OutputDir)
	} else if err := module.CheckImportPath(server.Package); err != nil {
		r.problems.Addf(profile.At("output_dir"), "output_dir cannot hold a Go package: %v", err)
	}

	server.Main = strings.ReplaceAll(profile.Main, `\`, "/")
	if isFolder(server.Main, rootPackage) {
		server.Main = path.Join(rootPackage, server.Main)
	}
	if err := module.CheckImportPath(server.Main); profile.Main != "" && (err != nil || path.Ext(server.Main) == ".go") {
		r.problems.Addf(profile.At("main"), "main must name a package, such as ./cmd/app")
	}
	if profile.Main == "" && len(profile.Args) > 0 {
		r.problems.Addf(profile.At("args"), "args are passed to your own entry point; add main, or remove them")
	}
	if _, err := netip.ParseAddr(profile.Host); err != nil && strings.ContainsAny(profile.Host, ":/ ") {
		r.problems.Addf(profile.At("host"), "host must be a bare name or IP address, such as 127.0.0.1; the port has its own key")
	}
	if profile.Port < 0 || profile.Port > 65535 {
		r.problems.Addf(profile.At("port"), "port must be from 1 to 65535")
	}
}

// isFolder reports whether a package is named by its folder, as ./cmd/app or cmd/app,
// and not by an import path, which starts with a host or as the root's does.
func isFolder(name, rootPackage string) bool {
	first, _, _ := strings.Cut(name, "/")
	isImportPath := strings.Contains(first, ".") || strings.HasPrefix(rootPackage+"/", first+"/")
	return build.IsLocalImport(name) || (first != "" && !isImportPath)
}

func (r *resolver) checkOutputDirs(servers []*Server) {
	owners := map[string]*Server{}
	for _, server := range servers {
		for _, dir := range []string{server.OutputDir, path.Join(server.OutputDir, PackageDir)} {
			// Folded, since some file systems ignore case.
			folded := strings.ToLower(dir)
			if other := owners[folded]; other != nil {
				culprit := server
				if server.Profile.OutputDir == "" {
					culprit = other
				}
				r.problems.Addf(culprit.Profile.At("output_dir"), "%s and %s would both be written to %s", other.Key, server.Key, dir)
				break
			}
			owners[folded] = server
		}
	}
}
