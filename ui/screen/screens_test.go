package screen

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/exp/golden"
	"pgregory.net/rapid"

	"bplab/data"
	"bplab/model"
	"bplab/ui/lesson"
)

func inChinese(c *Config) { c.Look.Chinese = true }
func inASCII(c *Config)   { c.Look.ASCII = true }
func inColour(c *Config)  { c.Look.Profile = colorprofile.ANSI256 }

// `go test ./ui/screen -update` rewrites the files.
func TestGolden(t *testing.T) {
	for name, screen := range map[string]func() *driver{
		"race start":        func() *driver { return drive("") },
		"race done":         func() *driver { return drive("").keys("space") },
		"race in colour":    func() *driver { return drive("", inColour).keys("→×40") },
		"race changed":      func() *driver { return drive("").keys("end [×6 →×60 ↑×2 →×60 ←×10").resize(120, 36) },
		"race overlaid":     func() *driver { return drive("").keys("space v l") },
		"race mixed":        func() *driver { return drive("--data digits --epochs 4").keys("space") },
		"race chinese":      func() *driver { return drive("--data cells", inChinese).keys("space") },
		"race ascii":        func() *driver { return drive("", inASCII).keys("space v") },
		"small":             func() *driver { return drive("").resize(40, 10) },
		"memory":            func() *driver { return drive("").keys("→×3 2 →×40") },
		"memory unordered":  func() *driver { return drive("--order grouped,accumulated").keys("2") },
		"step":              func() *driver { return drive("").keys("3 →×5 ⇧↓") },
		"step large":        func() *driver { return drive("--activation tanh").keys("3 →×5").resize(130, 36) },
		"step wide layers":  func() *driver { return drive("--data digits --hidden 64").keys("3 → ⇧↓×30 ⇧← ⇧↓×40") },
		"step no hidden":    func() *driver { return drive("--hidden 0").keys("3 →×4 c") },
		"map":               func() *driver { return drive("--data moons").keys("space 4") },
		"results":           func() *driver { return drive("").keys("space 5") },
		"results digits":    func() *driver { return drive("--data digits --epochs 2").keys("space 5") },
		"evidence":          func() *driver { return drive("--eta 2 --epochs 20").keys("6") },
		"evidence heat map": func() *driver { return drive("--epochs 12").keys("6 v ⇧↓") },
		"help":              func() *driver { return drive("").keys("?") },
		"editor":            func() *driver { return drive("").keys("e 0 enter") },
		"reading":           func() *driver { return drive("--data penguins").keys("i") },
		"lesson":            func() *driver { return drive("", withLesson(lesson.Find("xor"))).keys("4") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			golden.RequireEqual(t, screen().View().Content+"\n")
		})
	}
}

var anyKey = strings.Fields(`← → ↑ ↓ ⇧← ⇧→ ⇧↑ ⇧↓ space space enter esc esc tab home end pgup pgdn backspace
	[ ] < > o O r s d e i m l v c u U p , . n b ? 1 2 3 3 4 4 5 5 6 0 9 é 中`)

func TestAnyKeysAtAnySize(t *testing.T) {
	t.Chdir(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		pick := func(values ...string) string { return rapid.SampledFrom(values).Draw(t, "setting") }
		flags := fmt.Sprintf("--epochs 2 --data %s --hidden %s --activation %s --outputs %s --eta %s --test %s --order %s,interleaved",
			pick(model.BuiltinNames()...), pick("0", "1", "3", "20"), pick(model.Activations...), pick("one-hot", "single"),
			pick("0.5", "100"), pick("0", "0.3", "0.99"), pick(string(data.Sequential), string(data.Accumulated)))
		d := drive(flags, func(c *Config) {
			c.Look.Chinese, c.Look.ASCII = rapid.Bool().Draw(t, "chinese"), rapid.Bool().Draw(t, "ascii")
			c.Look.Profile = rapid.SampledFrom([]colorprofile.Profile{colorprofile.ASCII, colorprofile.ANSI, colorprofile.TrueColor}).Draw(t, "colours")
		})
		defer func() { d.paused = true; d.loading.stop(); d.halt(); d.resetViews() }()
		for range 120 {
			switch roll := rapid.IntRange(0, 19).Draw(t, "event"); roll {
			case 0:
				d.send(tea.WindowSizeMsg{Width: rapid.IntRange(0, 200).Draw(t, "width"), Height: rapid.IntRange(0, 60).Draw(t, "height")})
			case 1:
				d.send(tea.WindowSizeMsg{Width: rapid.IntRange(leastWidth, 82).Draw(t, "width"), Height: rapid.IntRange(leastHeight, 25).Draw(t, "height")})
			case 2:
				d.send(tea.MouseClickMsg{X: rapid.IntRange(0, d.width).Draw(t, "x"), Y: rapid.IntRange(0, d.height).Draw(t, "y"), Button: tea.MouseLeft})
			default:
				d.mash(rapid.SampledFrom(anyKey).Draw(t, "key"))
			}
			// Some work finishes before the next event, and some does not.
			for n := rapid.IntRange(0, 8).Draw(t, "messages"); n > 0 && d.outstanding > 0 && d.tab != 5; n-- {
				d.receive()
			}
			lines := strings.Split(d.text(), "\n")
			if len(lines) > max(d.height, 1) || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > d.width }) {
				t.Fatalf("larger than %d×%d:\n%s", d.width, d.height, d.text())
			}
			if d.look.ASCII && !d.look.Chinese && strings.ContainsFunc(d.text(), func(r rune) bool { return r > unicode.MaxASCII && r != 'é' && r != '中' }) {
				t.Fatalf("not 7-bit:\n%s", d.text())
			}
		}
	})
}

func TestEveryLessonStepFitsItsPanelInBothLanguages(t *testing.T) {
	for _, l := range lesson.All() {
		for _, language := range []func(*Config){func(*Config) {}, inChinese} {
			d := drive("", withLesson(&l), language)
			for d.course.step = range l.Steps {
				if d.course.height() > 4 || !d.shows(d.look.Text(l.Title)) {
					t.Errorf("%s, step %d is too long:\n%s", l.Name, d.course.step+1, d.text())
				}
			}
		}
	}
}
