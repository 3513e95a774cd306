// A core in a worker, for work that would hold the page up.
/* global byId */
/* exported Remote */
'use strict';

// A page on a disk may start a worker only from a script that is within it.
const workerScript = URL.createObjectURL(
    new Blob([byId('core').text, byId('worker').text], {type: 'text/javascript'}));

class Remote {
  constructor() {
    this.worker = null;
    this.isBusy = false;
  }

  ask(name, request = {}) {
    this.worker = this.worker || new Worker(workerScript);
    this.isBusy = true;
    this.worker.postMessage([name, request]);
    return new Promise((resolve, reject) => {
      const fail = (message) => {
        this.stop();
        reject(new Error(message || 'the browser ended the work'));
      };
      this.worker.onerror = (event) => fail(event.message);
      this.worker.onmessage = ({data}) => {
        this.isBusy = false;
        return data.error ? fail(data.error) : resolve(data);
      };
    });
  }

  /** A request that is under way is never answered. */
  stop() {
    if (this.worker) Object.assign(this.worker, {onmessage: null, onerror: null}).terminate();
    this.worker = null;
    this.isBusy = false;
  }
}
