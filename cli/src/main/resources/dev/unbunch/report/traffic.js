// Bandwidth, and the state of the link.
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
  const first = Math.floor(session.from / session.bin);
  const seconds = Array.from({length: Math.ceil(session.to / session.bin) - first}, (_, i) => (first + i) * session.bin);
  const total = rates => [...rates.values()].reduce((sum, rate) => sum + rate, 0);
  const layers = [...causes].sort((a, b) => total(b[1]) - total(a[1]));
  // A step that the window cuts is drawn narrower, or it would look like a dip. A sliver must not look like a spike.
  const ends = second => session.window ? [Math.max(second, session.from), Math.min(second + session.bin, session.to)] : [second, second + session.bin];
  // The library's own stack leaves slanted gaps between its layers. These all reach down to the axis, the lowest in front.
  const stack = selected => {
    const heights = seconds.map(() => 0);
    return layers.map(([name, rates]) => seconds.flatMap((second, i) => {
      const [from, to] = ends(second);
      const rate = selected[name] === false ? 0 : (rates.get(second) || 0) * session.bin / Math.max(to - from, session.bin / 10);
      heights[i] += rate;
      return [from, to - 0.001].map(time => [time, heights[i], rate]);
    }));
  };
  const series = stack({}).map((points, i) =>
    ({name: layers[i][0], color: colourOf(layers[i][0]), z: 2 - i / layers.length, areaStyle: {opacity: 1}, lineStyle: {width: 0}, emphasis: {disabled: true}, data: points}));
  const note = 'Both directions of all connections, as captured: a break in the capture, or a silence, shows as a dip. Drag across it to rank a range. Zoom with the slider, or Ctrl and the wheel.';
  const chart = overTime(section(label + 'Bandwidth by class', note, width), 280, series, rate => bytes(rate) + '/s', true, sharedTop());
  chart.on('legendselectchanged', ({selected}) => chart.setOption({series: stack(selected).map(points => ({data: inMilliseconds(points)}))}));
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
