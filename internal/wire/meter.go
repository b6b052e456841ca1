package wire

// unmetered is the size below which asking for memory costs more than it saves.
const unmetered = 32 << 10

// A Meter accounts for the memory of one result as it is written.
type Meter struct {
	// Grow is told the size that the output is about to reach. Its error ends the
	// writing and is returned as it is. The value can then be written again if
	// canRetry is set, which it is not once an iterator has been read.
	Grow func(size int, canRetry bool) error

	granted     int
	hasIterated bool
}

func (m *Meter) grant(size int) error {
	m.granted = size
	return m.Grow(size, !m.hasIterated)
}
