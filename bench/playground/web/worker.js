// A worker answers the page's requests, one at a time.
/* global startCore */
'use strict';

const started = startCore();
self.onmessage = async ({data: [name, request]}) => {
  try {
    self.postMessage((await started)(name, request));
  } catch (error) {
    self.postMessage({error: error.message});
  }
};
