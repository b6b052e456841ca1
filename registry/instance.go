package registry

// An Instance says how a value that the server holds comes to be: a class, which
// is the receiver of annotated methods, or something that they take.
type Instance struct {
	// Type is a pointer to the class, or the class itself if it is an interface.
	Type *GoType `json:"go_type"`
	// Constructor is nil if the class is Empty or has a Holder, or the user supplies it.
	Constructor *Implementation `json:"constructor,omitzero"`
	// Params are those of the constructor that Pins fill.
	Params []Param `json:"params,omitempty"`
	Pins   []Pin   `json:"pins,omitempty"`
	// Holder is set for an instance that is found in another.
	Holder *Holder `json:"holder,omitzero"`
	// ByValue is set if the constructor or the field gives the class, not a pointer to it.
	ByValue bool `json:"by_value,omitzero"`
	// Empty is set for a struct with no fields and no constructor.
	Empty  bool `json:"empty,omitzero"`
	Serial bool `json:"serial,omitzero"`
	// Cache is set if a constructor builds one for each key or for each caller.
	Cache *Cache `json:"cache,omitzero"`
}

// A Holder is the instance that another is found in.
type Holder struct {
	// ID is its key in Registry.Instances.
	ID string `json:"id"`
	// Fields lead to the other. With none, it is the holder, as an interface.
	Fields []string `json:"fields,omitempty"`
}

// A Cache bounds the instances of a class that has many.
type Cache struct {
	// Key is "" if callers' headers and claims alone tell them apart.
	Key string `json:"key"`
	Max int    `json:"max"`
	// TTL is in the form that time.ParseDuration reads.
	TTL string `json:"ttl"`
}

// Class returns the type of the instance, less its pointer.
func (i *Instance) Class() *GoType {
	if i.Type.Kind == Pointer {
		return i.Type.Elem
	}
	return i.Type
}

// Supplied reports whether the user must build the instance.
func (i *Instance) Supplied() bool {
	return i.Constructor == nil && i.Holder == nil && !i.Empty
}

// IsKeyed reports whether an argument of its tools selects the instance.
func (i *Instance) IsKeyed() bool {
	return i.Cache != nil && i.Cache.Key != ""
}

// Needs returns the IDs of the instances that this one is built or taken from.
func (i *Instance) Needs() []string {
	switch {
	case i.Constructor != nil:
		return i.Constructor.Needs()
	case i.Holder != nil:
		return []string{i.Holder.ID}
	}
	return nil
}

// Needs returns the IDs of the instances that a call uses, its receiver first.
func (i *Implementation) Needs() (ids []string) {
	if i.Class != "" {
		ids = append(ids, i.ClassID())
	}
	for _, argument := range i.Arguments {
		if argument.Role == RoleInstance {
			ids = append(ids, argument.Instance)
		}
	}
	return ids
}
