// Shows the means of an experiment, as charts and as a table.
/* global byId, element, shown, chart, legendMark */
/* exported Findings */
'use strict';

const distinct = (settings, name) => [...new Set(settings.map((setting) => setting[name]))];

const axisPlaces = {
  size: ({cells}) => Math.sqrt(cells),
  density: ({density, wallFraction}) => (density === 'native' ? wallFraction : Number(density))
};

function figures({mean, margin}) {
  const tenths = (number) => shown(Number(number.toFixed(1)));
  if (mean === null) return '–';
  return margin === null ? tenths(mean) : `${tenths(mean)} ± ${tenths(margin)}`;
}

function tableRow(tag, cells) {
  const row = element('tr', '');
  row.append(...cells.map((text) => element(tag, text)));
  return row;
}

class Findings {
  constructor() {
    byId('chart-form').addEventListener('change', ({target}) => {
      this.chosen.add(target);
      this.drawCharts();
    });
  }

  begin(hasTerrain) {
    this.settings = [];
    this.chosen = new Set();
    this.titles = {length: hasTerrain ? 'path cost' : 'path length', visited: 'visited cells'};
    for (const id of ['held-size', 'held-density', 'means', 'charts']) byId(id).replaceChildren();
    const heads = ['generator', 'size', 'density', 'solver', 'mazes', 'solvable', 'compared'];
    byId('means').append(tableRow('th', [...heads, ...Object.values(this.titles)]));
    byId('findings').hidden = byId('apart-note').hidden = true;
  }

  add(settings) {
    if (!settings.length) return;
    this.settings.push(...settings);
    for (const {generator, size, density, mazes, solvable, solvers} of settings) {
      for (const {label, isApart, compared, length, visited} of solvers) {
        if (isApart) byId('apart-note').hidden = false;
        byId('means').append(tableRow('td', [
          generator, size, density, isApart ? `${label} (apart)` : label,
          ...[mazes, solvable, compared].map(shown), figures(length), figures(visited)
        ]));
      }
    }
    for (const axis of Object.keys(axisPlaces)) {
      const select = byId(`held-${axis}`);
      select.append(
          ...distinct(this.settings, axis).slice(select.length).map((v) => new Option(v)));
      // Until one is chosen, the middle value stands for them all.
      if (!this.chosen.has(select)) select.selectedIndex = select.length / 2;
    }
    byId('findings').hidden = false;
    this.drawCharts();
  }

  drawCharts() {
    const labels = this.settings[0].solvers.map(({label}) => label);
    byId('series').replaceChildren(...labels.map((label, series) => {
      const item = element('li', label);
      item.prepend(legendMark(series));
      return item;
    }));
    const varied = Object.keys(axisPlaces).filter((axis) => byId(`held-${axis}`).length > 1);
    byId('held').hidden = varied.length < 2;
    const parts = [];
    for (const generator of distinct(this.settings, 'generator')) {
      for (const axis of varied.length ? varied : ['size'])
        parts.push(this.figure(generator, axis, labels));
    }
    byId('charts').replaceChildren(...parts);
  }

  /** One axis varies, and the other is held at the value that is chosen for it. */
  figure(generator, axis, labels) {
    const other = axis === 'size' ? 'density' : 'size';
    const held = byId(`held-${other}`).value;
    const settings =
        this.settings.filter((each) => each.generator === generator && each[other] === held);
    const figure = element('figure', '');
    figure.append(element('figcaption', `${generator} by ${axis}, at ${other} ${held}`));
    for (const [metric, yTitle] of Object.entries(this.titles)) {
      const pointOf = (solver) => (solver.isApart || !solver.compared ? null : solver[metric]);
      const columns = settings.map(
          (each) =>
              ({name: each[axis], at: axisPlaces[axis](each), points: each.solvers.map(pointOf)}));
      figure.append(chart({columns, labels, xTitle: axis, yTitle, isLog: byId('is-log').checked}));
    }
    return figure;
  }
}
