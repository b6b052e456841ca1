package profile

import (
	"cmp"
	"slices"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// keyed returns the class of an item that runs on a keyed instance, and the name
// of its key. Both are "" for any other.
func (i *item) keyed() (class, key string) {
	class = i.method().Implementation.ClassID()
	if instance := i.registry.Instances[class]; instance != nil && instance.IsKeyed() {
		return class, instance.Cache.Key
	}
	return "", ""
}

// spreadKeys pins a key for every tool of its class, those written later too, if
// it is a boundary for one. Of several, the first in the file counts.
func (a *applier) spreadKeys(args *profilefile.InternalArgs) {
	pins := map[string]*profilefile.InternalArg{}
	for name, toolArgs := range args.Tools {
		if tool := a.tools[name]; tool != nil && !tool.isAdded() {
			class, key := tool.keyed()
			if pin := toolArgs.Paths[key]; class != "" && pin.IsBoundary() && (pins[class] == nil || pin.Start().Compare(pins[class].Start()) < 0) {
				pins[class] = pin
			}
		}
	}
	for _, it := range a.draft.items {
		if class, key := it.keyed(); it.tool != nil && pins[class] != nil {
			it.edits.child(key).setPin(pins[class], a.draft.layer)
		}
	}
}

// checkKeys refuses the ways around such a boundary that no pin has reached.
// An identity is left to checkIdentities, which is stricter.
func (r *resolver) checkKeys(profileKey string, items []*item) {
	served := slices.DeleteFunc(slices.Clone(items), func(it *item) bool {
		class, _ := it.keyed()
		return it.off || class == ""
	})
	keyEdit := func(it *item) *Edit {
		_, key := it.keyed()
		return it.edits.Field(key)
	}
	// Beside an open tool, one that is added over it is a convenience and no boundary.
	isOpen := map[string]bool{}
	for _, it := range served {
		isOpen[it.family] = isOpen[it.family] || (it.tool != nil && !it.isAdded() && keyEdit(it).pin == nil)
	}
	pins := map[string]*profilefile.InternalArg{}
	for _, it := range served {
		if class, _ := it.keyed(); keyEdit(it).pin.IsBoundary() && !isOpen[it.family] {
			pins[class] = cmp.Or(pins[class], keyEdit(it).pin)
		}
	}
	for _, it := range served {
		class, key := it.keyed()
		if e := keyEdit(it); pins[class] != nil && !pins[class].IsIdentity() && e.pin == nil && !e.isExposed && e.enabled() == nil {
			problem := r.breaches.Addf(it.at, "in %s, callers of %s could choose any %s, which is pinned at %s", profileKey, it, key, pins[class].Start())
			if it.tool != nil {
				problem.Advise(PinnedElsewhere, `pin it for this tool too, or give it {"exposed": true} there to allow this`)
			} else {
				problem.Advise(NeedsFilter, "exclude it")
			}
		}
	}
}
