// What cost the most, in the selected range.
const RANKED_ROWS = 12;
const RANKINGS = [
  {key: 'classes', title: 'Top classes', counted: 'Opens/s', note: 'Their bunches, with subobjects and spawn records.', joinNote: 'Classes are counted by the second, so here the join runs on to the next whole one.'},
  {key: 'actors', title: 'Top actors', counted: 'Updates/s', note: 'Their properties and calls, without spawn records and block headers.'},
  {key: 'properties', title: 'Top properties', counted: 'Updates/s', note: 'What could not be read is ranked too.'},
  {key: 'rpcs', title: 'Top RPCs', counted: 'Calls/s', note: 'A call is reliable if its bunch is.', reliability: true}];

function showSelection() {
  const [title, note] = [node('h2', 'range'), node('p', 'soft')];
  const whole = button('reset', 'Show the whole', () => selection.change({range: null}));
  const join = Object.assign(node('input', ''), {type: 'checkbox', onchange: () => selection.change({withoutJoin: join.checked})});
  const joinLabel = Object.assign(node('label', '', join, ' Leave out the join'), {
    title: 'For each connection whose join was captured, everything until one second after its first actor.'});
  joinLabel.hidden = !data.sessions.some(session => session.rankings.hasJoin);
  const bar = main.appendChild(node('section', 'selection', node('div', '', title, note), joinLabel, whole));
  note.textContent = `Drag across a chart to rank a range, in steps of ${data.sessions[0].bin} s. Rates are for all connections together.`;
  selection.watch(() => {
    const what = selection.range ? '' : data.sessions.some(session => session.window) ? 'the whole window, ' : 'the whole session, ';
    title.textContent = 'Rankings for ' + what + selection.describe() + (selection.withoutJoin ? ', without the join' : '');
    whole.disabled = !selection.range;
    bar.classList.toggle('brushed', !!selection.range);
  });
}

function rank(rows, step) {
  return rows.map(({cells, ...row}) => {
    let [bits, times] = [0, 0];
    for (let i = 0; i < cells.length; i += 4) {
      if (selection.holds(cells[i] * step) && !(selection.withoutJoin && cells[i + 1])) {
        bits += cells[i + 2];
        times += cells[i + 3];
      }
    }
    return {...row, bits, times};
  }).filter(row => row.bits || row.times).sort((a, b) => b.bits - a.bits);
}

function rate(perSecond) {
  return perSecond === 0 ? '0' : perSecond < 0.01 ? '<0.01' : count(+perSecond.toFixed(perSecond < 1 ? 2 : perSecond < 100 ? 1 : 0));
}

function byteRate(perSecond) {
  return perSecond < 10 ? rate(perSecond) + ' B/s' : bytes(perSecond) + '/s';
}

function rankingTable(ranked, seconds, {counted, reliability}) {
  const shown = ranked.filter(row => row.name !== null).slice(0, RANKED_ROWS);
  const rest = ['s2c', 'c2s'].map(direction => ranked.filter(row => row.direction === direction && !shown.includes(row))).filter(rows => rows.length)
    .map(rows => rows.reduce((sum, row) => ({...sum, bits: sum.bits + row.bits, times: sum.times + row.times}), {name: 'all else', direction: rows[0].direction, bits: 0, times: 0}));
  const made = table(['', 'Dir', ...reliability ? ['Reliable'] : [], counted, 'Rate', 'Bytes'], ['', 'tight', ...reliability ? ['tight'] : [], 'number', 'number', 'number'],
    [...shown, ...rest].map(({name, direction, reliable, bits, times}) => [name, node('span', 'step ' + direction, direction), ...reliability ? [reliable ?? '-'] : [],
      seconds ? rate(times / seconds) : '-', seconds ? byteRate(bits / 8 / seconds) : '-', bytes(bits / 8)]));
  [...shown, ...rest].forEach((row, i) => {
    const {cells} = made.rows[i + 1];
    if (i < shown.length) {
      markShare(cells[0], row.bits / Math.max(1, shown[0].bits));
    } else {
      made.rows[i + 1].className = 'soft';
    }
    cells[cells.length - 3].title = count(row.times) + ' in all';
    cells[cells.length - 1].title = count(row.bits) + ' bits';
  });
  return made;
}

function showRanking(session, label, kind) {
  const ranking = session.rankings[kind.key];
  const rows = ranking.rows.map(([name, direction, reliable, cells]) => ({name, direction, reliable, cells: cells.split(',').map(Number)}));
  const parent = section(label + kind.title, rows.length ? kind.note : session.window ? 'None was read in this window.' : 'None could be read. A schema names them.', 'half ranking ' + kind.key);
  if (!rows.length) {
    return;
  }
  const [range, body] = [parent.firstChild.appendChild(node('span', 'soft')), parent.appendChild(node('div', ''))];
  selection.watch(() => {
    const ranked = rank(rows, session.bin);
    const seconds = (selection.withoutJoin ? ranking.secondsAfterJoin : session.rankings.seconds)
      .reduce((sum, [step, length]) => selection.holds(step * session.bin) ? sum + length : sum, 0);
    const named = ranked.filter(row => row.name !== null);
    const hidden = ranked.some(row => row.name === null && row.bits > (named[RANKED_ROWS - 1]?.bits ?? 0));
    range.textContent = selection.range ? ' ' + selection.describe() : '';
    body.replaceChildren(ranked.length ? rankingTable(ranked, seconds, kind) : node('p', 'soft', 'Nothing in this range.'),
      ...selection.withoutJoin && kind.joinNote ? [node('p', 'soft', kind.joinNote)] : [],
      ...hidden ? [node('p', 'soft', 'The page has no room for every name, so "all else" may hide one that belongs here. A report with --since and --until has room for more.')] : []);
  });
}
