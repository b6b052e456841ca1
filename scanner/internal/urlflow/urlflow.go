// Package urlflow reads an HTTP client's source to find which strings of a call it
// puts into the request's URL, and how it escapes them. It follows each string
// through the functions of the client's module. Where it loses sight of one, it
// takes the string to be pasted as it is.
package urlflow

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
)

// A Use says how a string gets into a URL.
type Use int

// The uses.
const (
	// None is for a string that is no part of a URL, or is encoded into its query.
	None Use = iota
	// Escaped is one segment of the path, escaped.
	Escaped
	// Segments is any number of segments, each escaped.
	Segments
	// FullSegments is Segments where none may be empty.
	FullSegments
	// Query is pasted into the query as it is.
	Query
	// Pasted is pasted into the path as it is.
	Pasted
	// Plain is pasted where it must need no escaping at all.
	Plain
	// Host is part of the host, or directly after it, where no pattern keeps it in its place.
	Host
)

// and returns the use whose rule is safe for both.
func (u Use) and(other Use) Use {
	low, high := min(u, other), max(u, other)
	if low != None && low != high && high != Host && (low == Query || high == Query) {
		return Plain
	}
	return high
}

// An Analyzer keeps what it has read, for all the methods of one scan.
type Analyzer struct {
	index     *source.Index
	functions map[string]*function
	usesHTTP  map[importSearch]bool
}

// New returns an Analyzer that has read nothing yet.
func New(index *source.Index) *Analyzer {
	return &Analyzer{index: index, functions: map[string]*function{}, usesHTTP: map[importSearch]bool{}}
}

// A Call is all the code that a call of one method can run in its module.
type Call struct {
	*Analyzer
	module string
	// roots are the method or, for an interface's, its implementations. A nil one has no source.
	roots   []*function
	reached []*function
	// fieldNames has those of the fields that reached functions read.
	fieldNames map[string]bool
}

// start returns a call with its roots, or nil if the function is not an HTTP client's.
func (a *Analyzer) start(callee *types.Func, class *types.Named) *Call {
	c := &Call{Analyzer: a, module: a.moduleOf(callee.Pkg()), fieldNames: map[string]bool{}}
	if c.module == "" || !a.importsHTTP(a.index.Package(callee.Pkg().Path()), c.module) {
		return nil
	}
	c.roots = c.targets(callee, class)
	return c
}

// call is start, with all that the roots reach.
func (a *Analyzer) call(callee *types.Func, class *types.Named) *Call {
	c := a.start(callee, class)
	if c == nil {
		return nil
	}
	seen := map[*function]bool{nil: true}
	for queue := slices.Clone(c.roots); len(queue) > 0; queue = queue[1:] {
		if f := queue[0]; !seen[f] {
			seen[f], c.reached = true, append(c.reached, f)
			for key := range f.fieldReads {
				c.fieldNames[key.name] = true
			}
			queue = append(queue, c.calleesOf(f)...)
		}
	}
	return c
}

func (a *Analyzer) moduleOf(pkg *types.Package) string {
	if pkg != nil {
		if loaded := a.index.Package(pkg.Path()); loaded != nil && loaded.Module != nil {
			return loaded.Module.Path
		}
	}
	return ""
}

// httpPackages send requests, or are parts of the paths of packages that do.
var httpPackages = []string{"resty", "retryablehttp", "fasthttp", "imroc/req", "dghubble/sling", "go-openapi/runtime", "carlmjohnson/requests"}

type importSearch struct {
	pkg    *packages.Package
	module string
}

// importsHTTP reports whether a package imports an HTTP client, itself or through
// packages of a module, or through any if module is "".
func (a *Analyzer) importsHTTP(pkg *packages.Package, module string) bool {
	found, isKnown := a.usesHTTP[importSearch{pkg, module}]
	if isKnown || pkg == nil {
		return found
	}
	for path, imported := range pkg.Imports {
		found = found || path == "net/http" || slices.ContainsFunc(httpPackages, func(part string) bool { return strings.Contains(path, part) }) ||
			(imported.Module != nil && (module == "" || imported.Module.Path == module) && a.importsHTTP(imported, module))
	}
	a.usesHTTP[importSearch{pkg, module}] = found
	return found
}
