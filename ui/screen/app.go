// Package screen is the Bubble Tea program: six screens on one live race.
//
// All state belongs to Bubble Tea's goroutine. Slow work runs in tasks, on
// snapshots that never change, and hands its result back as a message.
package screen

import (
	"io"

	tea "charm.land/bubbletea/v2"

	"bplab/data/phrase"
	"bplab/model"
	"bplab/ui/canvas"
	"bplab/ui/lesson"
)

// Config is what the program starts with.
type Config struct {
	Look      canvas.Look
	AutoTheme bool // ask the terminal for its background
	Paused    bool
	Lesson    *lesson.Lesson

	// Race is nil when loading the Choices ended in Unclear, an unclear label.
	Race    *model.Race
	Choices model.Choices
	Unclear error
	Stdin   func() io.Reader // from its start, each time
}

// A view is one of the tabs.
type view interface {
	title() phrase.Phrase
	keys() []binding
	// work starts whatever the view needs computed, or stops it if the view is hidden.
	work(showing bool)
	draw(a canvas.Area)
}

// A dialog lies over the view and takes its keys.
type dialog interface {
	keys() []binding
	draw(a canvas.Area)
}

// A typist is a dialog that takes text.
type typist interface{ typed(msg tea.Msg) }

// App is the whole program's state.
type App struct {
	look          canvas.Look
	autoTheme     bool
	width, height int
	canvas        canvas.Canvas

	runner
	views  []view
	tab    int
	dialog dialog
	course course
	notice canvas.Span // shown until the next key

	stdin     func() io.Reader
	loading   task
	studying  task // the Evidence screen's runs
	exporting task
	redraw    task
	quitting  bool
	pending   []tea.Cmd // started during this Update
}

// New returns the program's model.
func New(c Config) *App {
	a := &App{look: c.Look, autoTheme: c.AutoTheme, stdin: c.Stdin}
	a.runner = runner{app: a, paused: c.Paused}
	a.resetViews()
	a.loaded(c.Choices, c.Race, c.Unclear)
	a.course = course{App: a, lesson: c.Lesson}
	return a
}

// resetViews returns every screen to how it starts.
func (a *App) resetViews() {
	for _, v := range a.views {
		v.work(false)
	}
	a.tab, a.views = 0, []view{
		&raceView{App: a}, &memoryView{App: a}, &stepView{App: a, column: hiddenColumn},
		&mapView{App: a}, &resultsView{App: a}, &evidenceView{App: a},
	}
}

// Init implements tea.Model.
func (a *App) Init() tea.Cmd {
	if a.autoTheme {
		a.pending = append(a.pending, tea.RequestBackgroundColor)
	}
	return a.settle()
}

// Update implements tea.Model.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case outcome:
		msg()
	case tea.KeyPressMsg:
		a.press(msg)
	case tea.PasteMsg:
		a.pass(msg) // pasted text is never taken for keys
	case tea.MouseClickMsg:
		a.click(msg.Mouse())
	case tea.MouseMotionMsg:
		a.click(msg.Mouse())
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.ColorProfileMsg:
		a.look.Profile = msg.Profile
	case tea.BackgroundColorMsg:
		a.look.Light = !msg.IsDark()
	}
	return a, a.settle()
}

func (a *App) click(m tea.Mouse) {
	if m.Button == tea.MouseLeft {
		a.canvas.Click(m.X, m.Y)
	}
}

// settle starts the work that the new state calls for.
func (a *App) settle() tea.Cmd {
	if a.race != nil {
		a.advance()
		for i, v := range a.views {
			v.work(i == a.tab)
		}
	}
	if a.loading.running() {
		a.redrawSoon()
	}
	cmd := tea.Batch(a.pending...)
	a.pending = nil
	return cmd
}

// View implements tea.Model.
func (a *App) View() tea.View {
	a.drawFrame(a.canvas.Begin(a.look, a.width, a.height))
	v := tea.NewView(a.canvas.String())
	v.AltScreen, v.MouseMode, v.WindowTitle = true, tea.MouseModeCellMotion, "bplab"
	return v
}

func (a *App) tell(p phrase.Phrase) { a.notice = canvas.Accent.Of(a.look.Say(p)) }
func (a *App) warn(err error)       { a.notice = canvas.Bad.Of(a.look.Error(err)) }
