'use strict';
// The page's data, and its building blocks. Everything from a session is set as text, never as markup.
const data = JSON.parse(document.getElementById('data').textContent);
const main = document.querySelector('main');
// The time that the page covers, in seconds from the session's start.
const axis = {from: Math.min(...data.sessions.map(session => session.from))};
axis.to = Math.max(axis.from + 0.001, ...data.sessions.map(session => session.to));
axis.length = axis.to - axis.from;

// No grey is among them: grey means headers in a chart, and what is no player in the viewer.
const PALETTE = ['#3b76d6', '#e8833a', '#2a9d7c', '#c9538c', '#8565c4', '#d4a72c', '#4bb1d1', '#8a5a3c',
  '#7fb03a', '#1f3f8f', '#f0a0b8', '#17605a', '#b89cf0', '#8f2450', '#7fd9b8', '#6b6b12'];
const TONES = {error: '#c62f2f', warning: '#e09a1a'};

function node(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function button(className, label, action) {
  return Object.assign(node('button', className, label), {onclick: action});
}

function swatch(colour, shape = '') {
  const made = node('i', 'swatch ' + shape);
  made.style.color = colour;
  return made;
}

// A long name wraps after its separators. A part that is still too long wraps before a capital, and so not inside a word.
function wrappable(text) {
  const joined = (className, parts) => node('span', className, ...parts.flatMap((part, i) => i ? [node('wbr', ''), part] : [part]));
  const parts = String(text).split(/(?<=[_./,])(?=[^\d\s])|(?<=\w)(?=#)/);
  return joined('', parts.map(part => /^\S{20,}$/.test(part) ? joined('whole', part.split(/(?<=[a-z])(?=[A-Z])/)) : part));
}

function count(number) {
  return number.toLocaleString('en');
}

function bytes(size) {
  const step = size < 1000 ? 0 : Math.min(3, Math.floor(Math.log10(size) / 3));
  return +(size / 1000 ** step).toFixed(step ? 1 : 0) + ' ' + ['B', 'KB', 'MB', 'GB'][step];
}

function distance(centimetres) {
  return centimetres < 100 ? +centimetres.toFixed(1) + ' cm' : centimetres < 1e5 ? +(centimetres / 100).toFixed(1) + ' m' : +(centimetres / 1e5).toFixed(1) + ' km';
}

function clock(seconds, digits = 0) {
  const rounded = +Math.max(0, seconds).toFixed(digits);
  return Math.floor(rounded / 60) + ':' + (rounded % 60).toFixed(digits).padStart(digits ? digits + 3 : 2, '0');
}

function describeSpan(from, to) {
  return [from, to].map(time => clock(time, Number.isInteger(time) ? 0 : 1)).join(' to ');
}

function section(title, note, width = '') {
  return main.appendChild(node('section', width, node('h2', '', title), node('p', 'soft', note)));
}

function table(headings, classes, rows) {
  const row = (tag, cells) => node('tr', '', ...cells.map((cell, i) => node(tag, classes[i] || '', cell instanceof Node || classes[i] === 'number' ? cell : wrappable(cell))));
  return node('table', '', row('th', headings), ...rows.map(cells => row('td', cells)));
}

function markShare(cell, share) {
  cell.classList.add('bar');
  cell.style.setProperty('--share', 100 * share + '%');
}

function lines(...texts) {
  return node('div', '', ...texts.map(text => node('div', '', text)));
}
