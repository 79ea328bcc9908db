// Bandwidth, the state of the link, and what cost the most.
const causeColours = new Map([['headers', '#a3abba'], ['all else', '#efe2bd']]);

function colourOf(cause) {
  if (!causeColours.has(cause)) {
    causeColours.set(cause, PALETTE[(causeColours.size - 2) % PALETTE.length]);
  }
  return causeColours.get(cause);
}

// Two sessions side by side share one scale, or the larger would not look it.
function sharedTop() {
  const peak = Math.max(...data.sessions.map(session => {
    const totals = new Map();
    session.stack.forEach(([, second, rate]) => totals.set(second, (totals.get(second) || 0) + rate));
    return Math.max(1, ...totals.values());
  }));
  const step = 10 ** Math.floor(Math.log10(peak));
  return data.differences ? Math.ceil(peak / step) * step : null;
}

function showBandwidth(session, label, width) {
  const causes = new Map();
  session.stack.forEach(([cause, second, rate]) => causes.set(cause, (causes.get(cause) || new Map()).set(second, rate)));
  const seconds = Array.from({length: Math.floor(session.seconds / session.bin) + 2}, (_, i) => i * session.bin);
  const total = rates => [...rates.values()].reduce((sum, rate) => sum + rate, 0);
  const series = [...causes].sort((a, b) => total(b[1]) - total(a[1])).map(([name, rates]) => ({
    name, stack: 'all', step: 'end', color: colourOf(name), areaStyle: {opacity: 0.9}, lineStyle: {width: 0}, data: seconds.map(second => [second, rates.get(second) || 0])}));
  overTime(section(label + 'Bandwidth by class', 'Both directions of all connections, as captured: a hole or a silence shows as a dip. Drag the slider, or hold Ctrl and turn the wheel, to zoom.', width), 280, series, rate => bytes(rate) + '/s', true, sharedTop());
}

function showLink(title, note, columns, unit) {
  const series = data.sessions.flatMap((session, side) => (session.link.length ? columns : []).map(([name, column]) => ({
    name: (data.differences ? 'AB'[side] + ' ' : '') + name, data: session.link.map(row => [row[0], row[column]])})));
  const parent = section(title, note, 'third');
  if (series.some(one => one.data.some(point => point[1] !== null))) {
    overTime(parent, 190, series, value => value + unit);
  } else {
    parent.append(node('p', 'soft', 'The session does not show this.'));
  }
}

function showTop(title, rows, counted) {
  const parent = section(title, rows.length ? '' : 'None could be read. A schema names them.', 'half');
  if (rows.length) {
    const ranked = table(['', counted, 'Bytes'], ['', 'number', 'number'], rows.map(([name, size, times]) => [name, times === null ? '-' : count(times), bytes(size)]));
    rows.forEach((row, i) => {
      const cell = ranked.rows[i + 1].cells[0];
      cell.className = 'bar';
      cell.style.setProperty('--share', 100 * row[1] / Math.max(1, rows[0][1]) + '%');
    });
    parent.append(ranked);
  }
}
