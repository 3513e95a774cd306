// The maze that is being drawn, with its history.
/* exported Drawing */
'use strict';

/** The history forgets its oldest mazes once it holds this many cells. */
const mostCellsRemembered = 20e6;

class Drawing {
  constructor(onChange) {
    this.onChange = onChange;
    this.maze = null;
    this.past = [];
    this.future = [];
    this.isInStroke = false;
  }

  /** The core rebuilds a maze that has an id, and is sent the cells of any other. */
  get request() {
    const {id, width, height, costs, start, goal} = this.maze;
    return id ? {id} : {width, height, start, goal, costs};
  }

  replace(maze, isPartOfStroke = false) {
    if (this.maze && !(isPartOfStroke && this.isInStroke)) this.past.push(this.maze);
    this.isInStroke = isPartOfStroke;
    this.future = [];
    let cells = this.past.reduce((sum, {costs}) => sum + costs.length, 0);
    while (cells > mostCellsRemembered) cells -= this.past.shift().costs.length;
    this.maze = maze;
    this.onChange();
  }

  /** All the edits of one stroke are undone together. */
  endStroke() {
    this.isInStroke = false;
  }

  edit(changes) {
    const {width, height, costs, start, goal} = this.maze;
    this.replace({width, height, costs, start, goal, ...changes}, true);
  }

  /** A wall costs 0. The ends cannot be walled in, and mud goes only on open cells. */
  paint(cells, cost) {
    const {costs, start, goal} = this.maze;
    const takesIt = (cell) =>
        cost === 0 ? cell !== start && cell !== goal : cost === 1 || costs[cell];
    const changed = cells.filter((cell) => costs[cell] !== cost && takesIt(cell));
    if (!changed.length) return;
    const painted = costs.slice();
    for (const cell of changed) painted[cell] = cost;
    this.edit({costs: painted});
  }

  /** `end` is 'start' or 'goal'. It goes only to an open cell that has no end. */
  moveEnd(end, cell) {
    const {costs, start, goal} = this.maze;
    if (costs[cell] && cell !== start && cell !== goal) this.edit({[end]: cell});
  }

  clear() {
    this.endStroke();
    this.paint([...this.maze.costs.keys()], 1);
    this.endStroke();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!from.length) return;
    this.endStroke();
    to.push(this.maze);
    this.maze = from.pop();
    this.onChange();
  }
}
