// Says in one sentence what a step does.
/* global Kind */
/* exported shown, costsOf, searchSentence, diggingSentence, frontierTitle */
'use strict';

const shown = new Intl.NumberFormat('en', {maximumFractionDigits: 2}).format;

function listed(maze, cells) {
  if (cells.length > 4) return `${shown(cells.length)} cells`;
  const names = cells.map(maze.name);
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} and ${names.pop()}`;
}

/** Gives those of g, h and f that mean something to this search. */
function costsOf(replay, cell) {
  const arrival = replay.arrival(cell);
  if (!arrival || arrival.g === null || replay.isDeadEnd(cell)) return [];
  const {g, h} = arrival;
  if (h === null) return [['g', g]];
  return replay.search.frontier === 'heap by h' ? [['g', g], ['h', h]] :
                                                  [['g', g], ['h', h], ['f', g + h]];
}

function keyName(replay) {
  return costsOf(replay, replay.origin).pop()[0];
}

function frontierTitle(replay) {
  const titles = {
    stack: 'Stack, top first',
    queue: 'Queue, front first',
    wave: 'Front of the wave'
  };
  return titles[replay.search.frontier] || `Heap, lowest ${keyName(replay)} first`;
}

function outcome({maze, search, path, takesGoal, target}) {
  if (search.status === 'no_path') return 'Nothing is left to try, so there is no path.';
  if (search.status === 'gave_up') {
    const work = search.expanded === null ? '' : ` after ${shown(search.expanded)} expansions`;
    return `It gives up${work}, and has not found the goal.`;
  }
  if (search.status !== 'found') return `Its answer counts as ${search.status}: ${search.reason}.`;
  const best = maze.terrain ? 'lowest' : 'shortest';
  const verdict = search.length === maze.shortest ? `which is the ${best}` :
                                                    `where the ${best} is ${shown(maze.shortest)}`;
  const end = target === maze.goal ? 'goal' : 'start';
  const opening = takesGoal ? `The ${end} leaves the ${search.frontier.split(' ')[0]}: it` : 'It';
  const way =
      maze.terrain ? `in ${shown(path.length - 1)} steps at a cost of` : 'by a path of length';
  return `${opening} has reached the ${end} ${way} ${shown(search.length)}, ${verdict}.`;
}

function stackSentence(replay) {
  const {maze, current} = replay;
  const [left] = replay.cellsThat(Kind.backtrack);
  if (left === undefined) {
    const which = replay.search.label.includes('order=random') ? 'a random' : 'its first';
    return `Go from ${maze.name(replay.arrival(current).parent)} to ${which} unmarked neighbour, ${
        maze.name(current)}, and push that.`;
  }
  const unmarks = replay.cellsThat(Kind.close).length === 0 ? ', unmark it,' : '';
  const onward =
      current === undefined ? 'leave the stack empty' : `back out to ${maze.name(current)}`;
  return `${maze.name(left)} has no neighbour left to try, so pop it${unmarks} and ${onward}.`;
}

function expansionSentence(replay) {
  const {maze, current} = replay;
  const [added, improved] = [replay.cellsThat(Kind.generate), replay.cellsThat(Kind.update)];
  const isQueue = replay.search.frontier === 'queue';
  const taken = isQueue ? `Take ${maze.name(current)} from the front of the queue` :
                          `Take ${maze.name(current)}, which has the lowest ${keyName(replay)}, ${
                              shown(replay.key(current))}`;
  const deeds = [];
  if (added.length) deeds.push(`add ${listed(maze, added)}${isQueue ? ' to the back' : ''}`);
  if (improved.length) deeds.push(`give ${listed(maze, improved)} a cheaper way`);
  return deeds.length ? `${taken}, and ${deeds.join(' and ')}.` :
                        `${taken}; it leads to nothing new.`;
}

function deepeningSentence(replay) {
  const {maze, current} = replay;
  const hasF = replay.search.kind === 'ida-star';
  const [left] = replay.cellsThat(Kind.backtrack);
  if (left !== undefined) {
    const onward = current === undefined ? 'end this round' : `back out to ${maze.name(current)}`;
    return `${maze.name(left)} has no more neighbours within the ${
        hasF ? 'bound' : 'limit'}, so unmark it and ${onward}.`;
  }
  const {parent} = replay.arrival(current);
  if (parent < 0) {
    const reach = hasF ? `enter no cell whose f is over ${shown(replay.bound)}` :
                         `go at most ${replay.rounds - 1} deep`;
    return `Begin ${replay.step ? 'again ' : ''}at ${maze.name(current)}, and ${reach}.`;
  }
  const place = hasF ? `whose f is ${shown(replay.key(current))}` :
                       `at depth ${replay.wayBack(current).length - 1}`;
  return `Go from ${maze.name(parent)} to ${maze.name(current)}, ${place}.`;
}

function fillingSentence(replay) {
  const {maze, current} = replay;
  const added = replay.cellsThat(Kind.generate);
  if (replay.step > 0 && !replay.isDeadEnd(current)) return expansionSentence(replay);
  const search = `Search what is open from the start, ${maze.name(maze.start)}.`;
  const isDone = added.includes(maze.start);
  if (replay.step === 0)
    return isDone ? `There is no dead end to fill. ${search}` :
                    `Find the dead ends: ${listed(maze, added)}.`;
  if (isDone) return `Fill in ${maze.name(current)}, the last dead end. ${search}`;
  return `Fill in ${maze.name(current)}${
      added.length ? `, which makes ${listed(maze, added)} a dead end` : ''}.`;
}

function chalkSentence(replay) {
  const {maze, current, step} = replay;
  if (step === 0) return `Begin at ${maze.name(maze.start)}, with no passage marked.`;
  const [from] = replay.cellsThat(Kind.expand);
  const to = current === undefined ? 'the last cell' : maze.name(current);
  if (replay.cellsThat(Kind.backtrack).length)
    return `${maze.name(from)} has no unmarked passage, so go back to ${
        to}, and mark that passage again.`;
  if (replay.cellsThat(Kind.generate).length)
    return `Mark the passage from ${maze.name(from)} to ${to}, a new cell.`;
  const turnsBack = current === undefined || replay.cellsThat(Kind.expand, step - 1)[0] === current;
  return turnsBack ?
      `Turn back to ${to}, and mark that passage again.` :
      `Mark the passage from ${maze.name(from)} to ${to}, which has been seen before.`;
}

const ownSentences = {
  'iddfs': deepeningSentence,
  'ida-star': deepeningSentence,
  'dead-end-filling': fillingSentence,
  'tremaux': chalkSentence
};

function searchSentence(replay) {
  const {maze, search} = replay;
  if (search.status === 'not_run') return search.reason;
  if (replay.isOver && search.isCutShort)
    return `${outcome(replay)} Only its first ${shown(replay.lastStep)} steps are shown.`;
  if (replay.isOver) return outcome(replay);
  if (search.events.length === 0)
    return 'This solver does not tell its steps; the next shows its answer.';
  if (search.kind in ownSentences) return ownSentences[search.kind](replay);
  const added = replay.cellsThat(Kind.generate);
  if (replay.step === 0) return `Begin with ${listed(maze, added)}.`;
  if (search.frontier === 'stack') return stackSentence(replay);
  if (search.frontier === 'wave') {
    return added.length ? `The whole wave moves one step on, to ${listed(maze, added)}.` :
                          'The wave dies out.';
  }
  if (replay.hasFrontier) return expansionSentence(replay);
  const [from] = replay.cellsThat(Kind.expand);
  if (from === undefined) return `Visit ${listed(maze, added)}.`;
  if (search.frontier === 'unknown') {
    return `Take up ${maze.name(from)}${added.length ? `, and reach ${listed(maze, added)}` : ''}.`;
  }
  const goesTo = replay.current === undefined ? '' : ` to ${maze.name(replay.current)}`;
  return `Go on from ${maze.name(from)}${goesTo}${
      added.length ? '' : ', which it has seen before'}.`;
}

function diggingSentence(digging) {
  const {maze, door, openedLater} = digging;
  if (digging.step === 0) return 'Begin with solid wall.';
  if (door) return `Open the door from room ${maze.name(door[0])} to room ${maze.name(door[1])}.`;
  const later =
      openedLater ? `; then ${shown(openedLater)} more walls are opened to make loops` : '';
  return `Exactly one path now joins any two rooms${later}.`;
}
