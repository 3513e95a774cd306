// Keeps the panels showing the chosen searches of the drawing.
/* global Player, Drawing, Editor, Remote, byId, tell, attempt, fieldsOf, valuesOf, setValues */
/* exported Watch */
'use strict';

/** A search in the worker gets this many milliseconds before the page stops waiting for it. */
const patience = 100;

class Watch {
  constructor(ask, catalogues, onChange) {
    this.ask = ask;
    this.onChange = onChange;
    this.player = new Player(215);
    this.drawing = new Drawing(() => this.search());
    this.editor = new Editor(this.drawing);
    this.remote = new Remote();
    this.fields = fieldsOf(byId('search-form'), catalogues);
    this.usualChoices = this.choices = valuesOf(this.fields);
    byId('search-form')
        .addEventListener('change', () => attempt('The searches are as they were', () => {
                                      this.choices = ask('spell', valuesOf(this.fields));
                                      this.search();
                                    }));
  }

  /** The core must have spelt these. The next search takes them up. */
  choose(choices) {
    this.choices = choices;
    setValues(this.fields, choices);
  }

  get request() {
    return {maze: this.drawing.request, ...this.choices};
  }

  search() {
    const request = this.newest = this.request;
    byId('undo').disabled = !this.drawing.past.length;
    byId('redo').disabled = !this.drawing.future.length;
    const data = this.ask('search', {...request, mustBeQuick: true});
    this.onChange();
    if (data.isPutOff) {
      this.searchInWorker(request, data)
          .catch((error) => tell(`The searches failed: ${error.message}.`, true));
    } else {
      if (this.remote.isBusy) this.remote.stop();
      this.show(data);
    }
  }

  /** A bare maze is shown only if its searches are slow, as the panels would otherwise flicker. */
  async searchInWorker(request, bare) {
    this.bare = bare;
    byId('panels').setAttribute('aria-busy', true);
    if (!this.player.panels.length)
      this.show(bare);
    else if (!this.timer)
      this.timer = setTimeout(() => this.show(this.bare), patience);
    if (this.remote.isBusy) {
      // A new worker takes longer to start than most searches take to end.
      await Promise.race([this.answer, new Promise((wake) => setTimeout(wake, patience))]);
      if (request !== this.newest) return;
      if (this.remote.isBusy) this.remote.stop();
    }
    const data = await (this.answer = this.remote.ask('search', request));
    if (request === this.newest) this.show(data);
  }

  show(data) {
    clearTimeout(this.timer);
    this.timer = null;
    if (!data.searches.length)
      data.searches.push({label: 'The maze', summary: '', reason: 'Choose a solver to search it.'});
    this.player.load(data, Infinity);
    for (const panel of this.player.views.searches) this.editor.attach(panel);
    byId('panels').setAttribute('aria-busy', data.isPutOff);
    byId('solve-command').textContent = data.command;
    byId('save-first').hidden = Boolean(this.drawing.maze.id);
  }
}
