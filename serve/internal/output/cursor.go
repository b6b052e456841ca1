package output

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"math"
)

// A position is where a page starts: after so many items, which had this digest.
type position struct {
	offset int
	digest uint32
}

// A cursor is a digest, an offset, and a checksum of both and of the call's
// arguments. It is not signed: one that is forged gets only what paging would.
const (
	checksumSize    = 4
	maxCursorLength = (2*checksumSize + binary.MaxVarintLen32 + 2) / 3 * 4
)

var cursorEncoding = base64.RawURLEncoding

func (p position) appendCursor(dst []byte, identity uint32) []byte {
	data := binary.AppendUvarint(binary.BigEndian.AppendUint32(nil, p.digest), uint64(p.offset))
	return cursorEncoding.AppendEncode(dst, binary.BigEndian.AppendUint32(data, crc32.Update(identity, crc32.IEEETable, data)))
}

// parseCursor takes only what appendCursor has written for the same identity.
func parseCursor(cursor string, identity uint32) (position, bool) {
	if len(cursor) > maxCursorLength {
		return position{}, false
	}
	data, err := cursorEncoding.DecodeString(cursor)
	if err != nil || len(data) <= 2*checksumSize {
		return position{}, false
	}
	offset, _ := binary.Uvarint(data[checksumSize:])
	p := position{offset: int(min(offset, math.MaxInt32)), digest: binary.BigEndian.Uint32(data)}
	return p, string(p.appendCursor(nil, identity)) == cursor
}
