// Runs a sweep in a worker, and keeps its rows.
/* global Remote, Findings, byId, element, shown, download, fieldsOf, valuesOf */
/* exported Experiment */
'use strict';

class Experiment {
  constructor(ask, catalogues, onChange) {
    this.ask = ask;
    this.remote = new Remote();
    this.findings = new Findings();
    this.fields = fieldsOf(byId('experiment-form'), catalogues);
    this.fields.endpoints.value = 'connected';
    this.usualValues = this.values;
    byId('experiment-form').addEventListener('change', () => {
      this.plan();
      onChange();
    });
    byId('run').addEventListener('click', () => this.run());
    byId('stop').addEventListener('click', () => this.end('Stopped'));
    byId('save-csv').addEventListener('click', () => this.saveRows());
    byId('save-means').addEventListener('click', () => this.saveMeans());
  }

  get values() {
    return valuesOf(this.fields);
  }

  /** Shows the command that the form stands for, or what is wrong with the form. */
  plan() {
    let plan = null;
    try {
      plan = this.ask('plan', this.values);
    } catch (error) {
      byId('plan-error').textContent = `This cannot be run: ${error.message}.`;
    }
    byId('plan-error').hidden = Boolean(plan);
    byId('plan').hidden = !plan;
    if (plan) byId('run-command').textContent = plan.command;
    return plan;
  }

  async run() {
    const plan = this.plan();
    if (!plan) return;
    this.csv = [plan.header];
    this.done = this.failed = 0;
    this.isUnsaved = true;
    this.mazes = plan.mazes;
    this.findings.begin(this.values, plan.hasTerrain);
    byId('ran-command').textContent = plan.command;
    byId('run-notes').replaceChildren(...plan.notes.map((note) => element('p', `Note: ${note}.`)));
    this.showProgress('Running', 0, true);
    byId('stop').focus();
    try {
      await this.remote.ask('begin', this.values);
      while (this.done < this.mazes) {
        const {rows, settings, done, failed, share} = await this.remote.ask('continue');
        // The browser may keep a blob on its disk.
        this.csv.push(new Blob([rows]));
        Object.assign(this, {done, failed});
        this.findings.add(settings);
        this.showProgress('Running', share, true);
      }
      this.end('Finished');
    } catch (error) {
      this.end(`It failed: ${error.message}. Stopped`);
    }
  }

  saveRows() {
    // There is no manifest, and a name can change, so a last line that is no row tells the
    // analysis.
    const isWhole = this.done === this.mazes;
    const ending = isWhole ? '' : `# stopped after ${this.done} of ${this.mazes} mazes`;
    download(isWhole ? 'results.csv' : 'incomplete.csv', [...this.csv, ending]);
    this.isUnsaved = false;
  }

  saveMeans() {
    download(this.done < this.mazes ? 'incomplete-means.csv' : 'means.csv', [this.findings.csv]);
  }

  end(how) {
    this.remote.stop();
    const hadFocus = document.activeElement === byId('stop');
    this.showProgress(how, byId('progress').value, false);
    if (hadFocus) byId('run').focus({preventScroll: true});
  }

  showProgress(state, share, isRunning) {
    const verdict = this.failed ? `${shown(this.failed)} rows failed the checker.` :
                                  'Every row has passed the checker.';
    byId('status').textContent = `${state}: ${shown(this.done)} of ${shown(this.mazes)} mazes. ${
        isRunning || !this.done ? '' : verdict}`;
    Object.assign(byId('progress'), {value: share, hidden: false});
    byId('run').disabled = isRunning;
    byId('stop').disabled = !isRunning;
    byId('save-csv').disabled = isRunning || !this.done;
    byId('save-means').disabled = isRunning || !this.findings.settings.length;
  }
}
