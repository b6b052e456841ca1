package bind

// NullableProperty returns the name of an optional property, at any depth, that
// gets null as a value. It returns "" if null always stands for no value.
func (s *Schema) NullableProperty() string {
	seen := map[*node]bool{nil: true}
	for queue := []*node{s.root}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if seen[n] {
			continue
		}
		seen[n], queue = true, append(queue, n.ref, n.items, n.additional)
		for _, p := range n.properties {
			if !p.required && p.takesNull() {
				return p.name
			}
			queue = append(queue, p.schema)
		}
	}
	return ""
}
