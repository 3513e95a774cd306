// Shows one search, or the digging, at a step: its board, counts, sentence and frontier.
/* global State, Board */
/* global shown, costsOf, searchSentence, diggingSentence, frontierTitle */
/* exported element, setText, onPress, DiggingPanel, SearchPanel */
'use strict';

const byId = (id) => document.getElementById(id);
const mostListed = 12;

function element(tag, text, className = '') {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

/** The browser would lay the page out again, even for the same text. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function onPress(button, act) {
  button.addEventListener('click', (event) => {
    act();
    // After a click, Space should play and not press that button again.
    if (event.detail) button.blur();
  });
}

class Panel {
  constructor() {
    this.root = byId('panel').content.firstElementChild.cloneNode(true);
    const canvas = this.root.querySelector('canvas');
    this.board = new Board(canvas);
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

  /** A panel outlives its replay, so that a pointer can keep hold of it. */
  load(replay, title, summary) {
    this.replay = replay;
    if (this.pointed >= replay.states.length) this.pointed = undefined;
    this.say('h2', title);
    this.say('.summary', summary);
    this.board.canvas.setAttribute('aria-label', `The maze, for ${title}`);
  }

  say(selector, text) {
    setText(this.root.querySelector(selector), text);
  }

  costs() {
    return [];
  }

  showPointed() {
    const cell = this.pointed === undefined ? this.replay.current : this.pointed;
    if (cell === undefined) return this.say('.pointed', '');
    const costs = this.costs(cell).map(([name, cost]) => `${name} = ${shown(cost)}`);
    const {maze} = this.replay;
    if (maze.terrain && maze.costs[cell]) costs.unshift(`costs ${shown(maze.costs[cell])}`);
    const state =
        cell === this.replay.current ? 'current' : Object.keys(State)[this.replay.states[cell]];
    return this.say('.pointed', [`${maze.name(cell)}: ${state}`, ...costs].join(', '));
  }

  drawMarks() {
    const {maze, current} = this.replay;
    if (current !== undefined) this.board.drawFrame(current);
    this.board.drawMark(maze.place(maze.goal), 'G', '#f0e442');
    this.board.drawMark(maze.place(maze.start), 'S', '#ffffff');
    if (this.cursor !== undefined) this.board.drawFrame(this.cursor, 'cursor');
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
  load(digging) {
    super.load(digging, 'Digging', 'the doors, in the order that the generator opened them');
    this.root.querySelector('.counts').hidden = true;
  }

  showStep() {
    if (this.replay.isOver)
      this.drawMarks();
    else if (this.replay.door)
      this.board.drawFrame(this.replay.current);
    this.say('.sentence', diggingSentence(this.replay));
  }
}

class SearchPanel extends Panel {
  load(replay) {
    super.load(replay, replay.search.label, replay.search.summary);
    this.say('.measure', replay.maze.terrain ? 'cost' : 'path');
  }

  costs(cell) {
    return costsOf(this.replay, cell);
  }

  showStep() {
    const {board, replay} = this;
    const {maze, search} = replay;
    const path = replay.isOver ? replay.path : replay.wayBack(replay.current).map(maze.place);
    board.drawPath(path);
    if (board.fitsNumbers) this.drawNumbers(path);
    const [numbered] = this.costs(replay.origin).slice(-1);
    this.say(
        '.numbers',
        numbered && board.fitsNumbers && !board.fitsNames ? `cells show ${numbered[0]}` : '');
    this.drawMarks();
    if (replay.isOver && search.fault !== null)
      board.drawMark(replay.path[search.fault], '×', board.colour('current'));

    const hasSteps = search.events.length > 0;
    // Where steps are missing, only the solver knows its totals.
    const tellsTotals = replay.isOver && (!hasSteps || search.isCutShort);
    const counted = (name) => tellsTotals ? search[name] : hasSteps ? replay[name] : null;
    const counts = {
      visited: counted('visited'),
      expanded: counted('expanded'),
      length: replay.isOver ? search.length : null
    };
    for (const [name, count] of Object.entries(counts))
      this.say(`.${name}`, count === null ? '–' : shown(count));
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

  drawNumbers(path) {
    const {maze, states} = this.replay;
    const onPath = new Set(path.map(([row, col]) => row * maze.width + col));
    states.forEach((state, cell) => {
      if (cell !== maze.start && cell !== maze.goal)
        this.board.drawCosts(cell, state, this.costs(cell), onPath.has(cell));
    });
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
