// Drives all the panels from one clock.
/* global State, DiggingPanel, SearchPanel, byId, shown */
'use strict';

function mazeOf({rows, start, goal, shortest, terrain}) {
  const width = rows[0].length;
  const place = (cell) => [Math.floor(cell / width), cell % width];
  const states =
      Uint8Array.from(rows.join(''), (mark) => (mark === '#' ? State.wall : State.unseen));
  return {
    width,
    height: rows.length,
    start,
    goal,
    shortest,
    terrain,
    states,
    place,
    name: (cell) => `(${place(cell)})`
  };
}

class Player {
  constructor(views) {
    this.views = views;
    this.frame = null;
    this.open('searches');
  }

  get panels() {
    return this.views[this.view];
  }
  get lastStep() {
    return Math.max(...this.panels.map((panel) => panel.replay.lastStep));
  }
  get stepsASecond() {
    return 2 ** Number(byId('speed').value);
  }

  open(view) {
    this.view = view;
    for (const [name, panels] of Object.entries(this.views)) {
      byId(`show-${name}`).setAttribute('aria-pressed', name === view);
      for (const panel of panels) panel.root.hidden = name !== view;
    }
    byId('key').hidden = view !== 'searches';
    byId('scrub').max = this.lastStep;
    // At first the whole takes about half a minute.
    this.setSpeed(Math.max(1, Math.round(Math.log2(this.lastStep / 30))));
    this.pause();
    this.step = 0;
    this.fit();
  }

  fit() {
    const above =
        document.querySelector('nav').offsetHeight + document.querySelector('header').offsetHeight;
    for (const panel of this.panels)
      panel.board.fit(panel.root.clientWidth, Math.max(330, window.innerHeight - above - 265));
    this.show(this.step, true);
  }

  show(step, isStale = false) {
    this.step = Math.max(0, Math.min(step, this.lastStep));
    for (const panel of this.panels) panel.show(this.step, isStale);
    byId('scrub').value = this.step;
    byId('position').textContent = `step ${shown(this.step)} of ${shown(this.lastStep)}`;
  }

  goTo(step) {
    this.pause();
    this.show(step);
  }

  setSpeed(level) {
    byId('speed').value = level;
    byId('pace').textContent = `${shown(this.stepsASecond)} a second`;
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.showPlaying(false);
  }

  showPlaying(isPlaying) {
    byId('play').textContent = isPlaying ? 'Pause' : 'Play';
    // A screen reader could not keep up.
    for (const sentence of document.querySelectorAll('.sentence'))
      sentence.setAttribute('aria-live', isPlaying ? 'off' : 'polite');
  }

  toggle() {
    if (this.frame !== null) return this.pause();
    let position = this.step === this.lastStep ? 0 : this.step;
    let before = null;
    const tick = (now) => {
      // A tab that was hidden goes on from where it was.
      position += (Math.min(now - (before || now), 250) / 1000) * this.stepsASecond;
      before = now;
      this.show(Math.floor(position));
      if (this.step === this.lastStep)
        this.pause();
      else
        this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
    return this.showPlaying(true);
  }
}

function listen(player) {
  const faster = (change) => () => player.setSpeed(Number(byId('speed').value) + change);
  const buttons = {
    first: () => player.goTo(0),
    back: () => player.goTo(player.step - 1),
    play: () => player.toggle(),
    forward: () => player.goTo(player.step + 1),
    last: () => player.goTo(player.lastStep),
    'show-digging': () => player.open('digging'),
    'show-searches': () => player.open('searches'),
  };
  const {first, back, play, forward, last} = buttons;
  const keys = {
    Home: first,
    ArrowLeft: back,
    ' ': play,
    ArrowRight: forward,
    End: last,
    '+': faster(1),
    '=': faster(1),
    '-': faster(-1)
  };
  // A presenter's clicker sends these two.
  Object.assign(keys, {PageUp: back, PageDown: forward});
  for (const [id, act] of Object.entries(buttons)) {
    byId(id).addEventListener('click', (event) => {
      act();
      // After a click, Space should play and not press that button again.
      if (event.detail) byId(id).blur();
    });
  }
  byId('scrub').addEventListener('input', () => player.goTo(Number(byId('scrub').value)));
  byId('speed').addEventListener('input', faster(0));
  document.addEventListener('keydown', (event) => {
    const isNative = event.key === ' ' ? event.target.tagName === 'BUTTON' :
                                         event.target.id === 'speed' && event.key.length > 1;
    if (!(event.key in keys) || isNative || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  window.addEventListener('resize', () => player.fit());
  matchMedia('(prefers-color-scheme: dark)').addListener(() => player.fit());
}

function main(data) {
  const maze = mazeOf(data);
  document.title = byId('title').textContent = data.title;
  byId('facts').textContent = `${maze.height} rows and ${maze.width} columns, from S ${
      maze.name(maze.start)} to G ${maze.name(maze.goal)}, moving in ${data.moves} directions${
      data.rules && `, with ${data.rules}`}.`;
  byId('views').hidden = !data.doors.length;
  byId('terrain-key').hidden = !data.terrain;
  if (data.terrain)
    byId('costs').textContent = `cost ${shown(data.terrain.least)} to ${shown(data.terrain.most)}`;
  byId('released-key').hidden = !data.searches.some(
      ({kind}) => ['backtrack', 'iddfs', 'ida-star', 'dead-end-filling'].includes(kind));
  const searches = data.searches.map((search) => new SearchPanel(maze, search));
  listen(new Player(
      {searches, digging: data.doors.length ? [new DiggingPanel(maze, data.doors)] : []}));
}

main(JSON.parse(byId('data').textContent));
