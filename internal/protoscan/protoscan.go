// Package protoscan reads fields out of protobuf's binary form, for the few
// messages that we know without linking their packages.
package protoscan

import "google.golang.org/protobuf/encoding/protowire"

// Values returns each value of a field: the content of one that has a length, and
// the encoding of any other. It stops at anything malformed.
func Values(message []byte, number protowire.Number) (values [][]byte) {
	for len(message) > 0 {
		found, wireType, length := protowire.ConsumeField(message)
		if length < 0 {
			break
		}
		if found == number {
			_, _, tagLength := protowire.ConsumeTag(message)
			value := message[tagLength:length]
			if wireType == protowire.BytesType {
				value, _ = protowire.ConsumeBytes(value)
			}
			values = append(values, value)
		}
		message = message[length:]
	}
	return values
}

// Text returns the value of a string field, or "".
func Text(message []byte, number protowire.Number) string {
	if values := Values(message, number); values != nil {
		return string(values[len(values)-1])
	}
	return ""
}
