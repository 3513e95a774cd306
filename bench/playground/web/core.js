// Calls the C++ core. The page and its workers each have a copy.
/* global loadCore */
/* exported startCore */
'use strict';

/**
 * Gives a function that answers a request. It throws if the core refuses. Long lists of numbers
 * would be slow as JSON, so each side lends the other a place in the core's memory.
 */
async function startCore() {
  const core = await loadCore();
  const blocks = [];
  const lend = (key, value) => {
    if (!(value instanceof Float64Array)) return value;
    const lentAt = core._malloc(value.byteLength);
    blocks.push(lentAt);
    core.HEAPF64.set(value, lentAt / 8);
    return {lentAt, count: value.length};
  };
  const borrow = (key, value) => value !== null && value.lentAt !== undefined ?
      core.HEAPF64.slice(value.lentAt / 8, value.lentAt / 8 + value.count) :
      value;
  return (name, request = {}) => {
    const texts = [name, JSON.stringify(request, lend)].map(core.stringToNewUTF8);
    const answer = JSON.parse(core.UTF8ToString(core._ask(...texts)), borrow);
    for (const block of [...texts, ...blocks.splice(0)]) core._free(block);
    if (answer.error) throw Object.assign(new Error(answer.error), answer);
    return answer;
  };
}
