// Draws means and their intervals as an SVG chart.
/* global shown */
/* exported chart, legendMark */
'use strict';

const chartSize = {
  width: 380,
  height: 260,
  left: 64,
  right: 22,
  top: 12,
  bottom: 44
};
const seriesColours = 7;
const seriesShapes = [
  'M-4,0a4,4 0 1,0 8,0a4,4 0 1,0 -8,0', 'M-4,-4h8v8h-8z', 'M0,-5l5,9h-10z', 'M0,-5l5,5l-5,5l-5,-5z'
];

function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Series differ in the shape of their marks too, for eyes that cannot tell the colours apart. */
function seriesMark(series, x, y, ...children) {
  const d = seriesShapes[series % seriesShapes.length];
  return shape('path', {d, transform: `translate(${x},${y})`, class: 'mark'}, ...children);
}

const seriesClass = (series) => `series series-${series % seriesColours}`;

function legendMark(series) {
  return shape(
      'svg', {viewBox: '-14 -7 28 14', width: 28, height: 14, class: seriesClass(series)},
      shape('path', {d: 'M-14,0h28'}), seriesMark(series, 0, 0));
}

function linearTicks(highest) {
  const rough = highest / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  return Array.from({length: Math.ceil(highest / step) + 1}, (_, tick) => tick * step);
}

function logTicks(lowest, highest) {
  const first = Math.floor(Math.log10(lowest));
  const last = Math.max(first + 1, Math.ceil(Math.log10(highest)));
  return Array.from({length: last - first + 1}, (_, tick) => 10 ** (first + tick));
}

/** Gives the ticks, and a function from a value to its height. */
function verticalScale(points, isLog) {
  const means = points.map(({mean}) => mean).filter((mean) => mean > 0);
  const highest = Math.max(1, ...points.map(({mean, margin}) => mean + margin));
  const ticks = isLog ? logTicks(Math.min(highest, ...means), highest) : linearTicks(highest);
  const warp = isLog ? Math.log : Number;
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const {height, top, bottom} = chartSize;
  const share = (value) => (warp(Math.max(value, low)) - warp(low)) / (warp(high) - warp(low));
  return {ticks, y: (value) => height - bottom - share(value) * (height - bottom - top)};
}

function horizontalScale(columns) {
  const places = columns.map(({at}) => at);
  const [low, high] = [Math.min(...places), Math.max(...places)];
  const {width, left, right} = chartSize;
  const inset = 14;
  return (at) => left + inset +
      (high > low ? (at - low) / (high - low) : 0.5) * (width - left - right - 2 * inset);
}

function axes(columns, x, {ticks, y}, xTitle, yTitle) {
  const {width, height, left, right, top, bottom} = chartSize;
  const parts = [];
  for (const tick of ticks) {
    parts.push(
        shape('path', {d: `M${left},${y(tick)}H${width - right}`, class: 'grid'}),
        shape('text', {x: left - 5, y: y(tick) + 4, 'text-anchor': 'end'}, brief(tick)));
  }
  let free = -Infinity;
  for (const {at, name} of columns) {
    const half = 3.5 * name.length + 3;
    if (x(at) - half < free) continue;
    free = x(at) + half;
    parts.push(shape('text', {x: x(at), y: height - bottom + 17, 'text-anchor': 'middle'}, name));
  }
  const middle = {'text-anchor': 'middle', class: 'title'};
  const upright = `translate(12,${(top + height - bottom) / 2}) rotate(-90)`;
  return [
    ...parts, shape('text', {...middle, x: (left + width - right) / 2, y: height - 8}, xTitle),
    shape('text', {...middle, transform: upright}, yTitle)
  ];
}

const brief = new Intl.NumberFormat('en', {notation: 'compact', maximumFractionDigits: 2}).format;

/**
 * A column has its `name`, its place `at`, and `points`. These are one for each of the `labels`,
 * and each is a `mean` with its `margin`, or null.
 */
function chart({columns, labels, xTitle, yTitle, isLog}) {
  columns = [...columns].sort((a, b) => a.at - b.at);
  const all = [].concat(...columns.map(({points}) => points)).filter(Boolean);
  const [x, scale] = [horizontalScale(columns), verticalScale(all, isLog)];
  const {y} = scale;
  const lines = labels.map((label, series) => {
    // Equal means would hide each other without this small shift.
    const shift = (series - (labels.length - 1) / 2) * Math.min(4, 24 / labels.length);
    const group = shape('g', {class: seriesClass(series)});
    let d = '';
    let isJoined = false;
    for (const {at, name, points: {[series]: point}} of columns) {
      if (point) {
        const {mean, margin} = point;
        const across = x(at) + shift;
        const words = `${label} at ${name}: ${shown(mean)}${margin ? ` ± ${shown(margin)}` : ''}`;
        const bar = `M${across},${y(mean - margin)}m-3,0h6m-3,0V${y(mean + margin)}m-3,0h6`;
        d += `${isJoined ? 'L' : 'M'}${across},${y(mean)}`;
        if (margin) group.append(shape('path', {d: bar, class: 'interval'}));
        group.append(seriesMark(series, across, y(mean), shape('title', {}, words)));
      }
      isJoined = Boolean(point);
    }
    group.prepend(shape('path', {d}));
    return group;
  });
  const viewBox = `0 0 ${chartSize.width} ${chartSize.height}`;
  return shape(
      'svg', {viewBox, role: 'img', 'aria-label': `${yTitle} against ${xTitle}`, class: 'chart'},
      ...axes(columns, x, scale, xTitle, yTitle), ...lines);
}
