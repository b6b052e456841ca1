package spec

import "slices"

// InternalArgs returns those of all methods and constructors.
func (d *Definition) InternalArgs() []InternalArg {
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
	for _, c := range d.Constructors {
		args = append(args, c.Internal...)
	}
	return args
}

// Environment returns the names of the variables that a server reads.
func (d *Definition) Environment() []string {
	var names []string
	for _, arg := range d.InternalArgs() {
		if arg.Env != "" {
			names = append(names, arg.Env)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
