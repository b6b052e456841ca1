package shapes

import (
	"go/types"
	"regexp"
	"strings"
)

var (
	omitsEmpty   = regexp.MustCompile(`[",]omitempty[",]`)
	namesOptions = regexp.MustCompile(`(Options?|Opts|Parameters)$`)
	saysOptional = regexp.MustCompile(`(?i)\(optional\.?\)|(^|\. )optional([.:]|$)`)
)

// statedNeed reads whether a field with no json tag must be given. The request
// structs of API clients often go out in another encoding, and say so their own
// way: as in url:"page,omitempty" or in the field's comment.
func statedNeed(owner types.Type, f field, comment string) (isRequired, isStated bool) {
	if _, hasTag := f.tag.Lookup("json"); hasTag {
		return false, false
	}
	for sibling := range owner.Underlying().(*types.Struct).Fields() {
		if sibling.Name() == "noSmithyDocumentSerde" {
			return strings.Contains(comment, "This member is required."), true
		}
	}
	return false, omitsEmpty.MatchString(string(f.tag)) || saysOptional.MatchString(comment)
}

// isLibraryOption reports whether a field is one of a library's options, whose zero
// value means that it is not set. With a json tag it may be part of a body, unless it is for a list.
func (d *Describer) isLibraryOption(owner types.Type, f field) bool {
	named, isNamed := types.Unalias(owner).(*types.Named)
	if !isNamed || d.index.IsOwn(named.Obj().Pkg()) || !namesOptions.MatchString(named.Obj().Name()) {
		return false
	}
	_, hasTag := f.tag.Lookup("json")
	return !hasTag || strings.Contains(named.Obj().Name(), "List")
}
