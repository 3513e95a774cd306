// The fields of a form. Each one's `value` is spelt as on the command line.
/* global element */
/* exported fieldsOf, valuesOf, setValues */
'use strict';

function labelled(text, control, title = '') {
  const label = Object.assign(element('label', ''), {title});
  label.append(element('span', text), control);
  return label;
}

/** Chooses one kind, and has a field for each of its parameters. */
class KindPicker {
  constructor(select, kinds) {
    this.select = select;
    this.kinds = kinds;
    for (const {name, summary} of kinds)
      select.append(Object.assign(new Option(name), {title: summary}));
    this.parameters = element('div', '', 'parameters');
    select.parentElement.after(this.parameters);
    select.addEventListener('change', () => this.showParameters());
    this.showParameters();
  }

  showParameters() {
    const kind = this.kinds.find(({name}) => name === this.select.value) || {parameters: []};
    this.select.title = kind.summary || '';
    this.inputs = kind.parameters.map(({name, usual, help, choices}) => {
      const input = choices.length ? element('select', '') : element('input', '');
      input.append(...choices.map((choice) => new Option(choice)));
      input.value = usual;
      return {name, usual, input, label: labelled(name, input, help)};
    });
    this.parameters.replaceChildren(...this.inputs.map(({label}) => label));
  }

  get value() {
    const given = this.inputs.filter(({input, usual}) => ![usual, ''].includes(input.value.trim()));
    return [this.select.value, ...given.map(({name, input}) => `${name}=${input.value}`)].join(':');
  }

  set value(label) {
    const [kind, ...parts] = label.split(':');
    this.select.value = kind;
    this.showParameters();
    const fits = parts.every((part) => {
      const [key, value] = part.split('=');
      const {input} = this.inputs.find(({name}) => name === key) || {};
      if (input) input.value = value;
      return input && input.value === value;
    });
    if (fits && this.select.value === kind) return;
    // The core says what is wrong with a label that no field can show, if anything is.
    if (![...this.select.options].some(({value}) => value === label))
      this.select.append(new Option(label));
    this.select.value = label;
    this.showParameters();
  }
}

/** A typed list, with a button that puts in or takes out each name. */
class NameList {
  constructor(input, kinds) {
    this.input = input;
    this.kinds = kinds;
    this.buttons = kinds.map(({name, summary}) => {
      const button = Object.assign(element('button', name), {type: 'button', title: summary});
      button.addEventListener('click', () => this.toggle(name));
      return button;
    });
    const names = element('div', '', 'names');
    names.append(...this.buttons);
    this.help = element('details', '', 'help');
    input.parentElement.before(names);
    input.parentElement.after(this.help);
    input.addEventListener('input', () => this.showChosen());
    this.showChosen();
  }

  get items() {
    return this.value.split(/[,;]/).map((item) => item.trim()).filter(Boolean);
  }

  toggle(name) {
    const others = this.items.filter((item) => !isOfKind(item, name));
    this.value = (others.length < this.items.length ? others : [...others, name]).join(',');
    this.input.dispatchEvent(new Event('change', {bubbles: true}));
  }

  showChosen() {
    const lines = [];
    this.kinds.forEach(({name, parameters}, place) => {
      const isChosen = this.items.some((item) => isOfKind(item, name));
      this.buttons[place].setAttribute('aria-pressed', isChosen);
      for (const {name: key, usual, help} of isChosen ? parameters : []) {
        const line = element('p', ` ${help}`);
        line.prepend(element('code', `${name}:${key}=${usual}`));
        lines.push(line);
      }
    });
    this.help.replaceChildren(element('summary', 'Parameters that you can type'), ...lines);
    this.help.hidden = !lines.length;
  }

  get value() {
    return this.input.value;
  }

  set value(list) {
    this.input.value = list;
    this.showChosen();
  }
}

function isOfKind(item, name) {
  return item.split(':')[0].toLowerCase() === name;
}

/** Gives a form's fields by name. A field that is named for a catalogue chooses from it. */
function fieldsOf(form, catalogues) {
  form.addEventListener('submit', (event) => event.preventDefault());
  const fields = {};
  for (const control of form.querySelectorAll('[name]')) {
    const kinds = catalogues[control.name];
    const Field = control.tagName === 'SELECT' ? KindPicker : NameList;
    fields[control.name] = kinds ? new Field(control, kinds) : control;
  }
  return fields;
}

/** An empty field has the value that it shows faintly, if it shows one. */
function valuesOf(fields) {
  const values = {};
  for (const [name, {value, placeholder}] of Object.entries(fields))
    values[name] = value.trim() || placeholder || '';
  return values;
}

function setValues(fields, values) {
  for (const [name, field] of Object.entries(fields)) {
    if (name in values) field.value = values[name];
  }
}
