// The ways to get a maze and to keep one: a generator, an id, text and files.
/* global byId, tell, attempt, download, requireReadable, fieldsOf, valuesOf, setValues */
/* exported Sources */
'use strict';

class Sources {
  constructor(ask, catalogues, watch, openLink) {
    this.ask = ask;
    this.watch = watch;
    this.openLink = openLink;
    this.recipe = fieldsOf(byId('maze-form'), catalogues);
    this.reading = fieldsOf(byId('reading-form'), {});
    const on = (id, type, failure, act) =>
        byId(id).addEventListener(type, (event) => attempt(failure, () => act(event)));
    on('maze-form', 'change', 'No maze was made', () => this.generate());
    on('another', 'click', 'No maze was made', () => this.generateAnother());
    on('id-form', 'submit', 'It was not opened', () => this.openId(byId('maze-id').value.trim()));
    on('read', 'click', 'No maze was read', () => this.read(byId('text').value, 'the pasted text'));
    on('file', 'change', 'No maze was read', () => this.readFile());
    on('show-text', 'click', 'It was not written', () => this.showText());
    on('save', 'click', 'It was not saved', () => this.save());
    byId('id-form').addEventListener('submit', (event) => event.preventDefault());
    byId('open-file').addEventListener('click', () => byId('file').click());
    document.addEventListener('paste', (event) => this.paste(event));
  }

  /** Shows the id and the settings of the drawing's maze, or that it has none. */
  describe() {
    const {maze} = this.watch.drawing;
    if (maze === this.described) return;
    this.described = maze;
    byId('maze-id').value = maze.id || '';
    if (maze.options) setValues(this.recipe, {terrain: 'flat', ...maze.options});
  }

  take(maze, opening = '') {
    if (maze.moves) this.watch.choose({...this.watch.choices, moves: maze.moves});
    this.watch.drawing.replace(maze);
    if (maze.notes.length) tell(`${opening}${maze.notes.join('; ')}.`);
  }

  generate() {
    this.take(this.ask('generate', valuesOf(this.recipe)), 'Note: ');
  }

  generateAnother() {
    const next = Number(valuesOf(this.recipe).seed) + 1;
    this.recipe.seed.value = Number.isSafeInteger(next) ? next : 1;
    this.generate();
  }

  openId(text) {
    requireReadable(text.length);
    return text.includes('#') ? this.openLink(text) : this.take(this.ask('rebuild', {id: text}));
  }

  read(text, name) {
    requireReadable(text.length);
    if (text.includes('\0'))
      throw new Error(`${name} is not UTF-8 text, which is all that the page reads`);
    try {
      this.take(
          this.ask('read', {text, name, options: valuesOf(this.reading)}), 'As it was read, ');
    } catch (error) {
      if (!error.hasRemedies) throw error;
      byId('text').value = text;
      byId('text-group').open = byId('reading').open = true;
      throw new Error(`${error.message}. Those fields are under “How to read it”`);
    }
  }

  async readFile() {
    const [file] = byId('file').files;
    // The same file can then be chosen again.
    byId('file').value = '';
    requireReadable(file.size);
    this.read(await file.text(), file.name);
  }

  paste(event) {
    if (event.target.closest('input, textarea') || byId('watch').hidden) return;
    const text = event.clipboardData.getData('text');
    const isLinkOrId = /^\s*[a-z][\w.:=+-]*\/\S+\s*$/.test(text.slice(0, 1000));
    attempt(
        'The paste was not opened',
        () => isLinkOrId ? this.openId(text.trim()) : this.read(text, 'the pasted text'));
  }

  showText() {
    byId('text').value = this.ask('write', this.watch.request).text;
  }

  save() {
    const {name, text} = this.ask('write', this.watch.request);
    download(name, [text]);
  }
}
