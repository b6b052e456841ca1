package wire

import "slices"

// needsBackslash is 1 for the only bytes of compact JSON that a string must escape.
var needsBackslash = [256]uint8{'"': 1, '\\': 1}

// AppendAsString appends JSON that was written here as a JSON string. That is a
// large part of a reply's cost, and with so few cases it needs no branch.
func AppendAsString(dst, compact []byte) []byte {
	const step = 4096
	dst = append(dst, '"')
	for chunk := range slices.Chunk(compact, step) {
		n := len(dst)
		dst = slices.Grow(dst, 2*len(chunk))[:n+2*len(chunk)]
		for _, c := range chunk {
			dst[n] = '\\'
			n += int(needsBackslash[c])
			dst[n] = c
			n++
		}
		dst = dst[:n]
	}
	return append(dst, '"')
}
