// Plays the searches that were recorded in this page.
/* global Player, byId */
'use strict';

const recorded = JSON.parse(byId('data').textContent);
document.title = byId('title').textContent = recorded.title;
byId('views').hidden = !recorded.doors.length;
new Player().load(recorded);
