package screen

import (
	"context"
	"flag"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"bplab/model"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": "40"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// A driver stands in for Bubble Tea's loop, so that a test can wait for exactly the work that is under way.
type driver struct {
	*App
	messages    chan tea.Msg
	outstanding int
	quitted     bool
}

func choices(flags string) model.Choices {
	c := model.Choices{}
	for pair := range slices.Chunk(strings.Fields(flags), 2) {
		c[strings.TrimPrefix(pair[0], "--")] = pair[1]
	}
	return c
}

// drive starts the program paused at 80×24. Unless the flags say otherwise, it runs flat out.
func drive(flags string, adjust ...func(*Config)) *driver {
	config := Config{Paused: true, Choices: choices("--pace 0 " + flags), Stdin: func() io.Reader { return strings.NewReader("") }}
	for _, f := range adjust {
		f(&config)
	}
	config.Race, config.Unclear = config.Choices.Race(context.Background(), nil, nil)
	d := &driver{App: New(config), messages: make(chan tea.Msg, 1024)}
	d.run(d.Init())
	return d.resize(80, 24)
}

func (d *driver) run(cmd tea.Cmd) {
	if cmd != nil {
		d.outstanding++
		go func() { d.messages <- cmd() }()
	}
}

func (d *driver) send(msg tea.Msg) {
	_, cmd := d.Update(msg)
	d.run(cmd)
}

// receive handles one message from the background.
func (d *driver) receive() {
	d.outstanding--
	switch msg := (<-d.messages).(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.run(cmd)
		}
	case tea.QuitMsg:
		d.quitted = true
	default:
		d.send(msg)
	}
}

// rest returns when nothing is under way. That it returns at all shows that an idle program sets no timer.
func (d *driver) rest() *driver {
	for d.outstanding > 0 {
		d.receive()
	}
	return d
}

func (d *driver) resize(width, height int) *driver {
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	return d.rest()
}

var namedKeys = map[string]rune{
	"←": tea.KeyLeft, "→": tea.KeyRight, "↑": tea.KeyUp, "↓": tea.KeyDown, "space": tea.KeySpace, "enter": tea.KeyEnter, "esc": tea.KeyEscape,
	"tab": tea.KeyTab, "home": tea.KeyHome, "end": tea.KeyEnd, "pgup": tea.KeyPgUp, "pgdn": tea.KeyPgDown, "backspace": tea.KeyBackspace,
}

func keyPress(name string) tea.KeyPressMsg {
	plain, shifted := strings.CutPrefix(name, "⇧")
	code, named := namedKeys[plain]
	switch {
	case shifted:
		return tea.KeyPressMsg{Code: code, Mod: tea.ModShift}
	case named:
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// mash presses keys, such as "] →×3", without waiting for their work.
func (d *driver) mash(keys string) *driver {
	for key := range strings.FieldsSeq(keys) {
		name, times, _ := strings.Cut(key, "×")
		count, _ := strconv.Atoi(times)
		for range max(count, 1) {
			d.send(keyPress(name))
		}
	}
	return d
}

// keys presses keys, and waits for the work of each.
func (d *driver) keys(keys string) *driver {
	for key := range strings.FieldsSeq(keys) {
		d.mash(key).rest().View()
	}
	return d
}

func (d *driver) paste(text string) *driver {
	d.send(tea.PasteMsg{Content: text})
	return d.rest()
}

func (d *driver) text() string { return ansi.Strip(d.View().Content) }

func (d *driver) expect(t testing.TB, texts ...string) *driver {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(d.text(), text) {
			t.Fatalf("no %q in\n%s", text, d.text())
		}
	}
	return d
}
