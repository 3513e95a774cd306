// Calls the C++ core. The page and its workers each have a copy.
/* global loadCore */
/* exported startCore */
'use strict';

/** Gives a function that answers a request. It throws if the core refuses. */
async function startCore() {
  const core = await loadCore();
  const copyLent = (key, value) => value !== null && value.lentAt !== undefined ?
      core.HEAPF64.slice(value.lentAt / 8, value.lentAt / 8 + value.count) :
      value;
  return (name, request = {}) => {
    const texts = [name, JSON.stringify(request)].map(core.stringToNewUTF8);
    const answer = JSON.parse(core.UTF8ToString(core._ask(...texts)), copyLent);
    if (answer.error) throw Object.assign(new Error(answer.error), answer);
    return answer;
  };
}
