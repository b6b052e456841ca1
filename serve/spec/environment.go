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
func (d *Definition) Environment() []string { return variablesOf(d.InternalArgs()) }

// RequiredEnvironment returns those without which it does not start on stdio.
func (d *Definition) RequiredEnvironment() []string {
	return variablesOf(slices.DeleteFunc(d.InternalArgs(), func(arg InternalArg) bool { return arg.Optional }))
}

func variablesOf(args []InternalArg) []string {
	var names []string
	for _, arg := range args {
		if arg.Env != "" {
			names = append(names, arg.Env)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
