package survey

// The limits past which a reader refuses a program.
const (
	MaxProgramBytes = 32 << 20
	MaxElements     = 200_000 // after loops and shared lists are expanded
)
