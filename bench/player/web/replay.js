// Plays recorded events forward and back. No search runs here.
/* exported Kind, State, cellsAt, mazeOf, Replay, Digging */
'use strict';

const Kind = {
  generate: 0,
  update: 1,
  expand: 2,
  close: 3,
  backtrack: 4
};
const State = {
  unseen: 0,
  frontier: 1,
  closed: 2,
  released: 3,
  wall: 4
};

/** Costs are recorded to six places. */
const rounding = 1e-5;

function placeOf({width}, cell) {
  return [Math.floor(cell / width), cell % width];
}

/** Gives the cells of those places that are inside the maze. */
function cellsAt({width, height}, places) {
  return places.filter(([row, col]) => row >= 0 && col >= 0 && row < height && col < width)
      .map(([row, col]) => row * width + col);
}

function mazeOf({width, height, costs, start, goal, shortest, terrain}) {
  const place = (cell) => placeOf({width}, cell);
  const states = new Uint8Array(costs.length);
  for (let cell = 0; cell < costs.length; cell++)
    states[cell] = costs[cell] ? State.unseen : State.wall;
  const name = (cell) => `(${place(cell)})`;
  return {width, height, costs, start, goal, shortest, terrain, states, place, name};
}

/** A search that was not run has only a label, a summary and the reason. */
const notRun = {
  status: 'not_run',
  frontier: 'unknown',
  events: [],
  parents: [],
  g: [],
  h: [],
  path: [],
  length: null,
  visited: null,
  expanded: null,
  fault: null
};

const known = (cost) => (Number.isNaN(cost) ? null : cost);

/** A step is what a lecturer would tell in one sentence. The last one is the outcome. */
class Replay {
  constructor(maze, recording) {
    const search = {...notRun, ...recording};
    this.maze = maze;
    this.search = search;
    this.path = [];
    for (let at = 0; at < search.path.length; at += 2)
      this.path.push([search.path[at], search.path[at + 1]]);
    this.states = maze.states.slice();
    /** This is the event that last reached each cell, or -1. */
    this.reachedAt = new Int32Array(this.states.length).fill(-1);
    this.applied = this.visited = this.expanded = this.step = 0;
    this.hasEstimates = search.h.some((h) => h > 0);
    this.hasFrontier = !['unknown', 'walker'].includes(search.frontier);
    this.fills = search.kind === 'dead-end-filling';
    /** A search with landmarks may run from the goal to the start. */
    [this.origin, this.target] = this.cellOf(0) === maze.goal && search.events.length ?
        [maze.goal, maze.start] :
        [maze.start, maze.goal];
    this.index();
    this.hasTwoEnds = search.parents[1] === -1 && this.hasExpansions &&
        search.frontier !== 'stack' && !this.fills;
    /** The search ends as the goal leaves its queue or heap. */
    this.takesGoal =
        search.status === 'found' && /queue|heap/.test(search.frontier) && !this.hasTwoEnds;
    this.lastStep = this.ends.length;
    this.seek(0);
  }

  cellOf(event) {
    return this.search.events[event] >> 3;
  }
  kindOf(event) {
    return this.search.events[event] & 7;
  }

  /** Works out once where the steps end, and what each event needs to be shown or undone. */
  index() {
    const count = this.search.events.length;
    this.arrivalOf = new Int32Array(count);
    this.rootOf = new Int32Array(count);
    this.leavesAt = new Int32Array(count).fill(count + 1);
    this.oldStates = new Uint8Array(count);
    this.oldReaches = new Int32Array(count);
    this.hasExpansions = this.search.events.some((event) => (event & 7) === Kind.expand);
    this.ends = [];
    const latest = this.reachedAt.slice();
    let arrivals = 0;
    for (let event = 0; event < count; event++) {
      const cell = this.cellOf(event);
      if (event > 0 && this.beginsStep(event)) this.ends.push(event);
      if (this.kindOf(event) <= Kind.update) {
        const parent = this.search.parents[arrivals];
        this.arrivalOf[event] = arrivals++;
        this.rootOf[event] = parent < 0 ? cell : this.rootOf[latest[parent]];
        latest[cell] = event;
      } else if (this.kindOf(event) === Kind.expand) {
        this.leavesAt[latest[cell]] = event;
      }
    }
    // The goal leaves last, and with no event.
    if (this.search.status === 'found') this.leavesAt[latest[this.target]] = count;
    // A recording that is cut short may end within a step.
    if (!this.search.isCutShort) this.ends.push(count);
  }

  /** A dead end is queued for what it is, and not from a parent. */
  isDeadEnd(cell) {
    return this.fills && cell !== this.maze.start && this.reachedAt[cell] >= 0 &&
        this.search.parents[this.arrivalOf[this.reachedAt[cell]]] < 0;
  }

  beginsStep(event) {
    const [before, kind] = [this.kindOf(event - 1), this.kindOf(event)];
    if (this.search.frontier === 'stack' || !this.hasExpansions) {
      return kind !== Kind.expand && !(kind === Kind.backtrack && before === Kind.close);
    }
    return kind === Kind.expand && (this.search.frontier !== 'wave' || before <= Kind.update);
  }

  stateAfter(kind, state) {
    const frontier = this.search.frontier;
    if (kind <= Kind.update) return this.hasFrontier ? State.frontier : State.closed;
    if (kind === Kind.backtrack) return state === State.closed ? state : State.released;
    return kind === Kind.expand && frontier === 'stack' ? state : State.closed;
  }

  count(event, change) {
    const kind = this.kindOf(event);
    if (kind === Kind.generate) this.visited += change;
    if (kind === Kind.expand && this.cellOf(event) !== this.target) this.expanded += change;
  }

  seek(step) {
    this.step = Math.min(step, this.lastStep);
    const end = this.ends[Math.min(step, this.lastStep - 1)];
    while (this.applied < end) {
      const event = this.applied++;
      const cell = this.cellOf(event);
      this.oldStates[event] = this.states[cell];
      this.oldReaches[event] = this.reachedAt[cell];
      this.states[cell] = this.isDeadEnd(cell) ?
          State.released :
          this.stateAfter(this.kindOf(event), this.states[cell]);
      if (this.kindOf(event) <= Kind.update) this.reachedAt[cell] = event;
      this.count(event, 1);
    }
    while (this.applied > end) {
      const event = --this.applied;
      this.states[this.cellOf(event)] = this.oldStates[event];
      this.reachedAt[this.cellOf(event)] = this.oldReaches[event];
      this.count(event, -1);
    }
  }

  get isOver() {
    return this.step === this.lastStep;
  }

  /** Gives the cells of a step's events of one kind. */
  cellsThat(kind, step = this.step) {
    const cells = [];
    const first = this.isOver ? this.applied : step && this.ends[step - 1];
    for (let event = first; event < Math.min(this.ends[step], this.applied); event++) {
      if (this.kindOf(event) === kind) cells.push(this.cellOf(event));
    }
    return cells;
  }

  /** Tells how a cell was last reached, or gives null. */
  arrival(cell) {
    if (this.reachedAt[cell] < 0) return null;
    const {parents, g, h} = this.search;
    const at = this.arrivalOf[this.reachedAt[cell]];
    return {parent: parents[at], g: known(g[at]), h: this.hasEstimates ? known(h[at]) : null};
  }

  /** Gives the highest f that a deepening search enters in the round that this step begins. */
  get bound() {
    const {parents, g, h} = this.search;
    let at = this.arrivalOf[this.reachedAt[this.origin]];
    let bound = h[at];
    for (at++; at < parents.length && parents[at] >= 0; at++)
      bound = Math.max(bound, g[at] + h[at]);
    return bound;
  }

  /** Counts the rounds that a deepening search has begun. */
  get rounds() {
    const begun = this.search.parents.slice(0, this.arrivalOf[this.reachedAt[this.origin]] + 1);
    return begun.filter((parent) => parent < 0).length;
  }

  /** This is what orders a heap. */
  key(cell) {
    const {g, h} = this.arrival(cell);
    return this.search.frontier === 'heap by h' ? h : g + h;
  }

  get current() {
    if (this.isOver || this.search.frontier === 'wave') return undefined;
    const [left] = this.cellsThat(Kind.backtrack);
    if (left !== undefined)
      return this.arrival(left).parent < 0 ? undefined : this.arrival(left).parent;
    const [taken] = this.cellsThat(Kind.expand);
    const [reached] = [...this.cellsThat(Kind.generate), ...this.cellsThat(Kind.update)];
    if (this.search.frontier !== 'walker') return taken === undefined ? reached : taken;
    // A walker is where its next step will begin.
    const walksOn = this.applied < this.search.events.length && taken !== undefined;
    return walksOn ? this.cellOf(this.applied) : reached;
  }

  /** Gives the cells from this one back to where its search began. */
  wayBack(cell) {
    const cells = [];
    for (; cell >= 0 && this.arrival(cell) && cells.length < this.states.length;
         cell = this.arrival(cell).parent) {
      cells.push(cell);
    }
    return cells;
  }

  /** Gives a list for each end that the search grows from, with the cell that leaves next first. */
  frontiers() {
    if (!this.hasFrontier || (this.isOver && this.search.isCutShort)) return [];
    const kind = this.search.frontier;
    const waiting = [];
    const {hasTwoEnds} = this;
    const taken = this.isOver && this.takesGoal ? this.target : -1;
    for (let cell = 0; cell < this.states.length; cell++) {
      if (this.states[cell] === State.frontier && cell !== taken)
        waiting.push(this.reachedAt[cell]);
    }
    let events = Int32Array.from(waiting).sort();
    if (kind === 'stack') events.reverse();
    if (kind.startsWith('heap')) {
      // Of equal keys, the record shows which leaves first.
      const keyed = waiting.map((event) => [this.key(this.cellOf(event)), event]);
      const tie = (one, other) => this.leavesAt[one] - this.leavesAt[other] || other - one;
      keyed.sort(([a, one], [b, other]) => (Math.abs(a - b) > rounding ? a - b : tie(one, other)));
      events = keyed.map(([, event]) => event);
    }
    const lists = new Map([[this.origin, []]]);
    if (hasTwoEnds) lists.set(this.target, []);
    for (const event of events)
      lists.get(hasTwoEnds ? this.rootOf[event] : this.origin).push(this.cellOf(event));
    return [...lists.values()];
  }
}

/** Replays the doors of a carved maze in the order that its generator opened them. */
class Digging {
  constructor(maze, doors) {
    this.maze = maze;
    this.doors = doors;
    this.lastStep = doors.length + 1;
    this.seek(doors.length);
    /** Braiding and a lower density open these many cells afterwards. */
    this.openedLater =
        maze.states
            .filter((state, cell) => state !== State.wall && this.states[cell] === State.wall)
            .length;
    this.seek(0);
  }

  get isOver() {
    return this.step === this.lastStep;
  }
  get door() {
    return this.doors[this.step - 1];
  }
  get current() {
    return this.door && this.door[1];
  }

  seek(step) {
    this.step = Math.min(step, this.lastStep);
    this.states = this.maze.states.slice();
    if (this.isOver) return;
    this.states.fill(State.wall);
    for (let number = 0; number < this.step; number++) {
      const [from, to] = this.doors[number];
      this.states[from] = this.states[to] = State.unseen;
      this.states[(from + to) / 2] = number + 1 === this.step ? State.frontier : State.unseen;
    }
  }
}
