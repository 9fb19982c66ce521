package screen

import (
	"fmt"
	"runtime"
	"testing"
	"time"
)

func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct{ name, flags, keys string }{
		{"race at 100", "--epochs 100", "space"},
		{"race at 100000", "--epochs 100000", "space"},
		{"race at 100000 with ghost", "--epochs 100000", "space ]"},
		{"memory", "", "→×5 2"},
		{"step", "", "3 →×2"},
		{"map", "", "space 4"},
		{"results", "", "space 5"},
		{"evidence", "", "6"},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := drive(c.flags, inColour).resize(120, 40).keys(c.keys)
			for b.Loop() {
				d.View()
			}
		})
	}
}

// BenchmarkEndurance presses keys flat out, and reports the slowest and how the
// heap grew. Run it for as long as a class lasts with -benchtime 1h.
func BenchmarkEndurance(b *testing.B) {
	d := drive("--epochs 100000", inColour).resize(120, 40).mash("space")
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	keys := []string{"]", "↑", "2", "[", "3", "↓", "→", "space", "4", "s", "5", "o", "6", "r", "1", "←", "space", "m", "v"}
	var slowest time.Duration
	var heaps []float64
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		d.mash(keys[i%len(keys)]).View()
		slowest = max(slowest, time.Since(began))
		for d.outstanding > 0 && time.Since(began) < frameTime {
			d.receive()
		}
		if i%(10*len(keys)) == len(keys) {
			heaps = append(heaps, heap())
		}
	}
	b.ReportMetric(float64(slowest.Microseconds())/1000, "slowest-key-ms")
	for i, at := range []int{0, len(heaps) / 2, len(heaps) - 1} {
		if len(heaps) > 0 {
			b.ReportMetric(heaps[at], fmt.Sprintf("heap-MB-%d/2", i))
		}
	}
}
