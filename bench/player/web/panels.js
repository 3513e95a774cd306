// Shows one search, or the digging, at a step: its board, counts, sentence and frontier.
/* global State, Replay, Digging, Board */
/* global shown, costsOf, searchSentence, diggingSentence, frontierTitle */
/* exported DiggingPanel, SearchPanel */
'use strict';

const byId = (id) => document.getElementById(id);
const mostListed = 12;

function element(tag, text, className = '') {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

class Panel {
  constructor(replay, title, summary) {
    this.replay = replay;
    this.root = byId('panel').content.firstElementChild.cloneNode(true);
    this.say('h2', title);
    this.say('.summary', summary);
    const canvas = this.root.querySelector('canvas');
    canvas.setAttribute('aria-label', `The maze, for ${title}`);
    this.board = new Board(canvas, replay.maze);
    const point = (cell) => {
      this.pointed = cell;
      this.showPointed();
    };
    for (const type of ['pointermove', 'pointerdown'])
      canvas.addEventListener(type, (event) => point(this.board.cellAt(event)));
    canvas.addEventListener(
        'pointerleave', (event) => event.pointerType === 'mouse' && point(undefined));
    byId('panels').append(this.root);
  }

  say(selector, text) {
    this.root.querySelector(selector).textContent = text;
  }

  costs() {
    return [];
  }

  showPointed() {
    const cell = this.pointed === undefined ? this.replay.current : this.pointed;
    if (cell === undefined) return this.say('.pointed', '');
    const costs = this.costs(cell).map(([name, cost]) => `${name} = ${shown(cost)}`);
    const {terrain} = this.replay.maze;
    if (terrain && terrain.costs[cell]) costs.unshift(`costs ${shown(terrain.costs[cell])}`);
    const state =
        cell === this.replay.current ? 'current' : Object.keys(State)[this.replay.states[cell]];
    return this.say('.pointed', [`${this.replay.maze.name(cell)}: ${state}`, ...costs].join(', '));
  }

  drawMarks() {
    const {maze, current} = this.replay;
    if (current !== undefined) this.board.drawCurrent(current);
    this.board.drawMark(maze.place(maze.goal), 'G', '#f0e442');
    this.board.drawMark(maze.place(maze.start), 'S', '#ffffff');
  }

  show(step, isStale) {
    if (!isStale && Math.min(step, this.replay.lastStep) === this.replay.step) return;
    this.replay.seek(step);
    this.board.drawCells(this.replay.states, !this.replay.doors || this.replay.isOver);
    this.showStep();
    this.showPointed();
  }
}

class DiggingPanel extends Panel {
  constructor(maze, doors) {
    super(
        new Digging(maze, doors), 'Digging',
        'the doors, in the order that the generator opened them');
    this.root.querySelector('.counts').hidden = true;
  }

  showStep() {
    if (this.replay.isOver)
      this.drawMarks();
    else if (this.replay.door)
      this.board.drawCurrent(this.replay.current);
    this.say('.sentence', diggingSentence(this.replay));
  }
}

class SearchPanel extends Panel {
  constructor(maze, search) {
    super(new Replay(maze, search), search.label, search.summary);
  }

  costs(cell) {
    return costsOf(this.replay, cell);
  }

  showStep() {
    const {board, replay} = this;
    const {maze, search, states} = replay;
    board.drawPath(
        replay.isOver ? search.path : replay.wayBack(replay.current).map(maze.place),
        board.fitsNumbers);
    for (let cell = 0; board.fitsNumbers && cell < states.length; cell++) {
      if (cell !== maze.start && cell !== maze.goal)
        board.drawCosts(cell, states[cell], this.costs(cell));
    }
    const [numbered] = this.costs(replay.origin).slice(-1);
    this.say(
        '.numbers',
        numbered && board.fitsNumbers && !board.fitsNames ? `cells show ${numbered[0]}` : '');
    this.drawMarks();
    if (replay.isOver && search.fault !== null)
      board.drawMark(search.path[search.fault], '×', board.colour('current'));

    for (const name of ['visited', 'expanded']) {
      // A solver that tells no steps may still give its totals.
      const count = search.events.length ? replay[name] : replay.isOver ? search[name] : null;
      this.say(`.${name}`, count === null ? '–' : shown(count));
    }
    const frontiers = replay.frontiers();
    this.say(
        '.waiting',
        frontiers.length ? shown(frontiers.reduce((sum, cells) => sum + cells.length, 0)) : '–');
    this.say('.sentence', searchSentence(replay));
    this.say('.lists', '');
    const ends = frontiers.length > 1 ? [', from the start', ', from the goal'] : [''];
    frontiers.forEach(
        (cells, end) => this.root.querySelector('.lists').append(
            element('h3', frontierTitle(replay) + ends[end]), this.list(cells)));
  }

  list(cells) {
    const {replay} = this;
    const list = element('ol', '');
    for (const cell of cells.slice(0, mostListed)) {
      const [name, key] = replay.search.frontier.startsWith('heap') ? this.costs(cell).pop() : [];
      list.append(element('li', replay.maze.name(cell) + (name ? ` ${name}=${shown(key)}` : '')));
    }
    const rest = cells.length - mostListed;
    if (rest > 0 || !cells.length)
      list.append(element('li', rest > 0 ? `and ${shown(rest)} more` : 'empty', 'more'));
    return list;
  }
}
