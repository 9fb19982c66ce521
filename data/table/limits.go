package table

// The limits on what is read. All lie above full MNIST, 70,000 × 785.
const (
	MaxBytes         = 512 << 20  // of a file
	MaxUnpackedBytes = 256 << 20  // of a workbook, once unpacked
	MaxRows          = 1_000_000  // of data
	MaxColumns       = 10_000     // in the file
	MaxClasses       = 256        // of the label
	MaxInputs        = 10_000     // after one-hot coding
	MaxCells         = 56_000_000 // rows × columns, and rows × inputs
)
