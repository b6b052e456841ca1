package output

import (
	"errors"
	"hash/crc32"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// A filler takes items from the lists that are cut, as if they were one.
type filler struct {
	*draft
	page
	room int
	// read is just after the last item read. Its digest covers only those before the cursor.
	read position
	// skipped and size are the bytes of the items before the cursor, and since.
	skipped, size int
	// kept is how many of those bytes a page that has a successor can hold.
	kept int
}

func (f *filler) fill(lists []*list) error {
	for _, l := range lists {
		index := 0
		for item, err := range l.items {
			if err == nil {
				err = f.take(l, item)
			} else if f.isIncomplete = errors.Is(err, wire.ErrIncomplete); f.isIncomplete {
				break
			}
			if err != nil {
				return l.fail(index, err)
			}
			if index++; f.hasMore {
				break
			}
		}
		if f.hasMore || f.isIncomplete {
			break
		}
	}
	f.hasChanged = f.isChanged()
	if f.hasMore || f.isIncomplete && f.size > f.kept {
		f.keepPage(lists)
	}
	return nil
}

func (f *filler) isChanged() bool {
	return f.read.offset < f.request.after.offset || f.read.digest != f.request.after.digest
}

func (f *filler) take(l *list, item wire.Value) (err error) {
	start, isFirst := len(l.text), f.size == 0
	l.text, err = f.write(append(l.text, ','), item, f.Limit)
	if err != nil {
		// Unless this item is the first, it is the next page that cannot be sent.
		if f.hasMore = !isFirst && errors.Is(err, wire.ErrTooLarge); f.hasMore {
			return nil
		}
		return err
	}
	if f.read.offset++; f.read.offset <= f.request.after.offset {
		f.read.digest = crc32.Update(f.read.digest, crc32.IEEETable, l.text)
		// An iterator may never end, and the offset is the caller's to choose.
		if f.skipped += len(l.text); f.skipped > f.Limit && l.length < 0 {
			return wire.ErrTooLarge
		}
		l.text = l.text[:0]
		return nil
	}
	f.size += len(l.text) - start
	size := f.size
	if f.isChanged() {
		size += len(changedNotice)
	}
	// The first item of a list needs no comma.
	f.hasMore = !isFirst && size-len(",") > f.room
	if isFirst || !f.hasMore && size+moreSize <= f.room {
		f.kept, f.next.offset = f.size, f.read.offset
	}
	return nil
}

// keepPage drops the items that were read past the end of a page that has a successor.
func (f *filler) keepPage(lists []*list) {
	f.next.digest, f.remaining = f.read.digest, -f.next.offset
	left := f.kept
	for _, l := range lists {
		l.text = l.text[:min(left, len(l.text))]
		left -= len(l.text)
		f.next.digest = crc32.Update(f.next.digest, crc32.IEEETable, l.text)
		f.remaining += l.length
	}
	if slices.ContainsFunc(lists, func(l *list) bool { return l.length < 0 }) {
		f.remaining = -1
	}
}
