// Fails on a style sheet that does not parse, or that has an unknown property or a bad value.
'use strict';

const css = require('css-tree');
const fs = require('fs');

for (const file of process.argv.slice(2)) {
  const fail = (line, message) => {
    console.error(`${file}:${line}: ${message}`);
    process.exitCode = 1;
  };
  const onParseError = (error) => fail(error.line, error.message);
  const sheet = css.parse(fs.readFileSync(file, 'utf8'), {positions: true, onParseError});
  for (const {property, value, loc} of css.findAll(sheet, (node) => node.type === 'Declaration')) {
    // A variable can hold anything.
    const isOpen = property.startsWith('--') || css.generate(value).includes('var(');
    const error = isOpen ? null : css.lexer.matchProperty(property, value).error;
    if (error) fail(loc.start.line, error.message);
  }
}
