package spec

import "slices"

// FromEnvironment returns the internal arguments that variables fill.
func (d *Definition) FromEnvironment() []InternalArg {
	var args []InternalArg
	for _, t := range d.Tools {
		args = append(args, t.Internal...)
	}
	for _, r := range d.Resources {
		args = append(args, r.Internal...)
	}
	for _, p := range d.Prompts {
		args = append(args, p.Internal...)
	}
	return slices.DeleteFunc(args, func(arg InternalArg) bool { return arg.Env == "" })
}

// Environment returns the names of the variables that a server needs.
func (d *Definition) Environment() []string {
	var names []string
	for _, arg := range d.FromEnvironment() {
		names = append(names, arg.Env)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
