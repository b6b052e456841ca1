package output

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/mcpgraft/mcpgraft/internal/selection"
)

const (
	moreNote = "This is one page. For the next, call again with the same arguments and this cursor as " + selection.CursorArgument + "."
	// moreSize is the most that the notice of a next page takes.
	moreSize         = len(`,"result_more":{"cursor":"","remaining":9223372036854775807,"note":""}`) + maxCursorLength + len(moreNote)
	changedNotice    = `,"` + selection.ChangedKey + `":true`
	incompleteNotice = `,"` + selection.IncompleteKey + `":true`
)

// A page is what is known of the items that have been taken from a result's lists.
type page struct {
	hasMore, hasChanged, isIncomplete bool
	next                              position
	// remaining is -1 if it is not known.
	remaining int
}

func (d *draft) appendNotices(dst []byte, p page) []byte {
	switch {
	case p.isIncomplete, p.hasMore && d.Stream:
		dst = append(dst, incompleteNotice...)
	case p.hasMore:
		dst = p.next.appendCursor(append(dst, `,"`+selection.MoreKey+`":{"cursor":"`...), d.request.identity())
		if dst = append(dst, '"'); p.remaining >= 0 {
			dst = strconv.AppendInt(append(dst, `,"remaining":`...), int64(p.remaining), 10)
		}
		dst = append(dst, `,"note":"`+moreNote+`"}`...)
	}
	if p.hasChanged {
		dst = append(dst, changedNotice...)
	}
	return dst
}

// fillPage gives each list the text of its items on this page.
func (d *draft) fillPage() (page, error) {
	cut, err := d.chooseLists()
	if err != nil {
		return page{}, err
	}
	room := d.Budget - len(d.frame)
	for _, l := range d.lists {
		room -= len(l.text)
	}
	if room <= 0 {
		// What cannot be cut is past the budget already. It is not sent again for each single item.
		room = d.Budget / 4
	}
	f := filler{draft: d, room: room}
	err = f.fill(cut)
	return f.page, err
}

// chooseLists returns the lists to cut, in order, and writes the others whole.
// That is the largest alone, unless the others would leave it too little room.
func (d *draft) chooseLists() ([]*list, error) {
	if len(d.lists) < 2 {
		return d.lists, nil
	}
	sizes, rest := map[*list]float64{}, 0
	for _, l := range d.lists {
		size, err := d.measure(l)
		if err != nil {
			return nil, err
		}
		sizes[l], rest = size, rest+len(l.text)
	}
	bySize := slices.SortedStableFunc(slices.Values(d.lists), func(a, b *list) int { return cmp.Compare(sizes[b], sizes[a]) })
	var cut []*list
	for i, l := range bySize {
		if i > 0 && sizes[l] <= float64(d.Budget) && rest <= max(d.Budget*3/4-len(d.frame), d.Budget/4) {
			break
		}
		rest -= len(l.text)
		cut, l.text = append(cut, l), l.text[:0]
	}
	slices.SortFunc(cut, func(a, b *list) int { return a.at - b.at })
	return cut, nil
}

// measure writes a list as far as the budget, and estimates its size from that.
func (d *draft) measure(l *list) (size float64, err error) {
	if l.length < 0 {
		return math.Inf(1), nil
	}
	count := 0
	for item := range l.items {
		if l.text, err = d.write(append(l.text, ','), item, d.Limit); err != nil {
			return 0, l.fail(count, err)
		}
		if count++; len(l.text) > d.Budget {
			break
		}
	}
	return float64(len(l.text)) * float64(l.length) / float64(max(count, 1)), nil
}
