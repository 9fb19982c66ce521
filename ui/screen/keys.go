package screen

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/text/width"

	"bplab/data/phrase"
	"bplab/model"
)

// A binding is one or two related keys, declared once for dispatch, help and the footer.
type binding struct {
	label string
	help  phrase.Phrase
	hint  phrase.Phrase // for the footer; most bindings have none
	keys  map[string]func()
}

// bind takes key names with spaces between.
func bind(label, names string, help phrase.Phrase, run func()) binding {
	b := binding{label: label, help: help, keys: map[string]func(){}}
	return b.and(names, run)
}

// bindPair binds keys that go down by one and up by one.
func bindPair(label, down, up string, help phrase.Phrase, move func(by int)) binding {
	return bind(label, down, help, func() { move(-1) }).and(up, func() { move(1) })
}

func (b binding) and(names string, run func()) binding {
	for name := range strings.FieldsSeq(names) {
		b.keys[name] = run
	}
	return b
}

func (b binding) hinted(hint phrase.Phrase) binding {
	b.hint = hint
	return b
}

// Some terminals send no shift+arrows, so shift+W, A, S and D do the same.
func bindAcross(help phrase.Phrase, move func(by int)) binding {
	return bindPair("⇧←→", "shift+left A", "shift+right D", help, move)
}

func bindUpDown(help phrase.Phrase, move func(by int)) binding {
	return bindPair("⇧↑↓", "shift+up W", "shift+down S", help, move)
}

// raceKeys work on every screen, unless the screen binds the same key.
func (a *App) raceKeys() []binding {
	space := phrase.New("pause")
	if a.finished() {
		space = phrase.New("more")
	} else if a.paused {
		space = phrase.New("run")
	}
	return []binding{
		bind("space", "space", phrase.New("pause or run; at the end, double the epochs"), a.toggle).hinted(space),
		bindPair("←→", "left", "right", phrase.New("one epoch back or on"), a.step).hinted(phrase.New("epoch")),
		bindPair("↑↓", "down -", "up + =", phrase.New("η up or down from the next epoch (also + -)"), a.turnEta).hinted(phrase.New("η")),
		bindPair("[ ]", "[ 【", "] 】", phrase.New("one hidden unit fewer or more"), a.turnHidden).hinted(phrase.New("hidden")),
		bind("r", "r", phrase.New("restart"), func() { a.change(func(*model.Experiment) {}) }).hinted(phrase.New("restart")),
		bind("s", "s", phrase.New("restart with the next seed"), func() { a.change(func(e *model.Experiment) { e.Seed++ }) }),
		bindPair("< >", "< 《", "> 》", phrase.New("slower or faster"), a.turnPace),
		bindPair("home end", "home", "end", phrase.New("to the first or last epoch"), func(by int) { a.seek(by * model.MaxEpochs) }),
		bindPair("O o", "O", "o", phrase.New("next order in the left or right lane"), func(by int) { a.turnOrder(max(by, 0)) }),
		bind("d", "d", phrase.New("choose the data"), a.openData).hinted(phrase.New("data")),
		bind("e", "e", phrase.New("edit any setting"), a.openEditor).hinted(phrase.New("edit")),
		bind("i", "i", phrase.New("how the data was read"), a.openReading),
		bind("x", "x", phrase.New("export to a new folder"), a.export).hinted(phrase.New("export")),
		bind("L", "L", phrase.New("lessons"), a.openLessons),
	}
}

// programKeys are always in the footer.
func (a *App) programKeys() []binding {
	tabs := bindPair("1–6 tab", "shift+tab", "tab", phrase.New("choose the screen"), func(by int) { a.tab = cycle(a.tab, by, len(a.views)) })
	for i := range a.views {
		tabs.and(string(rune('1'+i)), func() { a.tab = i })
	}
	return []binding{
		tabs,
		bind("?", "?", phrase.Phrase{}, a.openHelp).hinted(phrase.New("help")),
		bind("q", "q", phrase.New("quit (also ctrl+c)"), a.quit).hinted(phrase.New("quit")),
	}
}

func cycle(index, by, count int) int { return (index + by + count) % count }

func clamp(index, count int) int { return max(0, min(index, count-1)) }

// screenKeys lists the bindings that are in force with no dialog open, the ones that win first.
func (a *App) screenKeys() []binding {
	keys := slices.Concat(a.views[a.tab].keys(), a.course.keys())
	for _, general := range a.raceKeys() {
		if !slices.ContainsFunc(keys, func(b binding) bool { return b.label == general.label }) {
			keys = append(keys, general)
		}
	}
	return keys
}

// activeKeys returns the bindings in force, apart from those that end the footer.
func (a *App) activeKeys() (keys, lasting []binding) {
	switch {
	case a.loading.running():
		cancel := phrase.New("cancel")
		return nil, []binding{bind("esc", "esc q", cancel, a.loading.stop).hinted(cancel)}
	case a.dialog != nil:
		closing := phrase.New("close")
		keys, lasting = a.dialog.keys(), []binding{bind("esc", "esc", closing, a.closeDialog).hinted(closing)}
		if _, types := a.dialog.(typist); !types {
			lasting = append(lasting, bind("q", "q", phrase.Phrase{}, a.quit).hinted(phrase.New("quit")))
		}
		return keys, lasting
	}
	return a.screenKeys(), a.programKeys()
}

func (a *App) press(msg tea.KeyPressMsg) {
	a.notice.Text = ""
	name := width.Fold.String(msg.String()) // an input method types full-width marks
	switch name {
	case "ctrl+c":
		a.quit()
		return
	case "ctrl+z":
		a.pending = append(a.pending, tea.Suspend)
		return
	}
	for _, b := range slices.Concat(a.activeKeys()) {
		if run := b.keys[name]; run != nil {
			run()
			return
		}
	}
	a.pass(msg)
}

func (a *App) pass(msg tea.Msg) {
	if t, ok := a.dialog.(typist); ok && !a.loading.running() {
		t.typed(msg)
	}
}

// quit waits for an export, so that no folder is left half written.
func (a *App) quit() {
	if a.quitting = true; !a.exporting.running() {
		a.pending = append(a.pending, tea.Quit)
	}
}
