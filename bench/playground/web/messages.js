// What the page tells and gives to its user. All of it goes in as text, never as markup.
/* global byId */
/* exported tell, attempt, download */
'use strict';

function tell(text, isError = false) {
  byId('message').hidden = !text;
  byId('message').classList.toggle('error', isError);
  byId('message-text').textContent = text;
}

/** Whatever fails must have changed nothing. `failure` says so, before the cause. */
async function attempt(failure, act) {
  try {
    tell('');
    await act();
  } catch (error) {
    tell(`${failure}: ${error.message}.`, true);
  }
}

function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, {type: 'application/octet-stream'}));
  Object.assign(document.createElement('a'), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
