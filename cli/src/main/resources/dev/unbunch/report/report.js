'use strict';
// Everything from a session is set as text, never as markup. Tooltips are built from nodes for the same reason.
const data = JSON.parse(document.getElementById('data').textContent);
const main = document.querySelector('main');
const PALETTE = ['#3b76d6', '#e8833a', '#2a9d7c', '#c9538c', '#8565c4', '#d4a72c', '#4bb1d1', '#8a6f55', '#98a2b3'];
const TONES = {error: '#c62f2f', warning: '#e09a1a'};
const SOFT = {color: '#667085'};
const charts = [];
const span = Math.max(1, ...data.sessions.map(session => session.seconds));

function node(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function bytes(count) {
  const step = count < 1000 ? 0 : Math.min(3, Math.floor(Math.log10(count) / 3));
  return +(count / 1000 ** step).toFixed(step ? 1 : 0) + ' ' + ['B', 'KB', 'MB', 'GB'][step];
}

function clock(seconds, digits = 0) {
  const rounded = +Math.max(0, seconds).toFixed(digits);
  return Math.floor(rounded / 60) + ':' + (rounded % 60).toFixed(digits).padStart(digits ? digits + 3 : 2, '0');
}

function section(title, note, width = '') {
  return main.appendChild(node('section', width, node('h2', '', title), node('p', 'soft', note)));
}

function table(headings, classes, rows) {
  const row = (tag, cells) => node('tr', '', ...cells.map((cell, i) => node(tag, classes[i] || '', String(cell))));
  return node('table', '', row('th', headings), ...rows.map(cells => row('td', cells)));
}

function lines(...texts) {
  return node('div', '', ...texts.map(text => node('div', '', text)));
}

function draw(parent, height, option, followsTime = true) {
  const holder = parent.appendChild(node('div', 'chart'));
  holder.style.height = height + 'px';
  const chart = echarts.init(holder);
  chart.setOption({animation: false, color: PALETTE, textStyle: {fontFamily: 'system-ui, sans-serif'}, ...option});
  chart.group = followsTime ? 'time' : '';
  charts.push(chart);
}

function timeAxis() {
  return {type: 'value', min: 0, max: Math.ceil(span), minInterval: 1, splitLine: {show: false}, axisLabel: {...SOFT, formatter: value => clock(value)}};
}

// The wheel zooms only with Ctrl held, so that the page still scrolls.
function zoom(axis) {
  return {type: 'inside', filterMode: 'none', zoomOnMouseWheel: 'ctrl', ...axis};
}

// On an axis of plain values the library would stack the times, so this one is a time axis in milliseconds.
function overTime(parent, height, series, format, slider = false, top = null) {
  draw(parent, height, {
    grid: {left: 62, right: 18, top: 36, bottom: slider ? 58 : 26},
    legend: {type: 'scroll', top: 2, icon: 'roundRect', itemWidth: 12, itemHeight: 14, textStyle: SOFT},
    tooltip: {trigger: 'axis', confine: true, formatter: points => lines(clock(points[0].value[0] / 1000),
      ...points.filter(point => point.value[1] !== null).reverse().map(point => point.seriesName + ': ' + format(point.value[1])))},
    xAxis: {...timeAxis(), type: 'time', max: Math.ceil(span) * 1000, minInterval: 1000, axisLabel: {...SOFT, hideOverlap: true, formatter: value => clock(value / 1000)}},
    useUTC: true,
    yAxis: {type: 'value', max: extent => extent.max > 0 ? top : 1, axisLabel: {...SOFT, formatter: format}, splitLine: {lineStyle: {color: '#eef0f4'}}},
    dataZoom: [zoom({xAxisIndex: 0}), {type: 'slider', show: slider, filterMode: 'none', height: 18, bottom: 8, showDataShadow: false, labelFormatter: value => clock(value / 1000)}],
    series: series.map(one => ({type: 'line', showSymbol: one.data.length < 2, lineStyle: {width: 1.5}, ...one, data: one.data.map(([second, value]) => [second * 1000, value])}))
  });
}

function showHeader(session, label) {
  main.append(node('header', label ? 'half' : '', node('h1', '', label + session.name),
    node('dl', '', ...session.facts.map(([name, value]) => node('div', '', node('dt', '', name), node('dd', '', value))))));
}

function showFindings(session, label) {
  const serious = session.findings.some(group => group.severity !== 'info');
  const parent = section(label + 'Findings', serious ? '' : 'No warning or error.');
  for (const group of session.findings) {
    const rows = group.cases.map(([time, id, player, message, packets]) => [clock(time, 3), '#' + id + ' ' + player.slice(0, 24), message, packets.slice(0, 4).join(' ')]);
    const block = node('details', group.severity,
      node('summary', '', node('b', '', group.severity), group.code + (group.count > 1 ? ' × ' + group.count : '')),
      node('div', 'scroll', table(['Time', 'Connection', 'What happened', 'Packets'], ['tight', 'tight', '', 'number'], rows)),
      node('p', 'soft', (group.count > rows.length ? `The first ${rows.length} are listed. ` : '') + (group.advice && 'Try: ' + group.advice)));
    block.open = group.severity !== 'info';
    parent.append(block);
  }
  parent.append(...session.warnings.map(warning => node('p', 'soft', 'Note: ' + warning)));
}

function showConnections(session, label, width) {
  const all = session.connections;
  const shown = Math.min(all.length, 24);
  const rows = new Map(all.map((connection, row) => [connection[8] + connection[0], row]));
  const marks = session.findings.filter(group => TONES[group.severity]).flatMap(group => group.cases
    .filter(found => rows.has(found[5] + found[1]))
    .map(found => ({value: [found[0], rows.get(found[5] + found[1])], itemStyle: {color: TONES[group.severity], opacity: 1}, texts: [group.code, found[3]]})));
  const describe = ([id, player, start, end, login, close, trip, size]) => [`#${id} ${player}`, `${clock(start, 1)} to ${clock(end, 1)}, ${login}`,
    bytes(size) + (trip === null ? '' : `, round trip ${trip} ms`), close === null ? 'no close' : 'closed: ' + close];
  draw(section(label + 'Connections', 'Each from its first packet to its last. Diamonds are findings.', width), 44 + 20 * Math.max(2, shown), {
    grid: {left: 130, right: all.length > shown ? 40 : 18, top: 6, bottom: 26},
    tooltip: {confine: true, extraCssText: 'max-width: 420px; white-space: normal', formatter: point => lines(...point.data.texts)},
    xAxis: timeAxis(),
    yAxis: {type: 'category', inverse: true, axisTick: {show: false}, axisLine: {show: false}, axisLabel: {...SOFT, width: 120, overflow: 'truncate', interval: 0}, data: all.map(one => `#${one[0]} ${one[1]}`)},
    dataZoom: [zoom({xAxisIndex: 0}), {type: 'slider', id: label + 'rows', show: all.length > shown, yAxisIndex: 0, endValue: shown - 1, zoomLock: true, brushSelect: false, showDetail: false, showDataShadow: false, width: 14}],
    series: [
      {type: 'bar', stack: 'life', silent: true, itemStyle: {color: 'transparent'}, data: all.map(one => one[2])},
      {type: 'bar', stack: 'life', barWidth: 10, barMinHeight: 3, data: all.map(one => ({value: one[3] - one[2], texts: describe(one), itemStyle: {color: one[4] === 'joined' || one[4] === 'not captured' ? '#8fb2ea' : '#c9ced8', borderRadius: 3}}))},
      {type: 'scatter', symbol: 'diamond', symbolSize: 14, data: marks}]
  });
}

const causeColours = new Map([['headers', '#b8bfcc'], ['all else', '#dde1e8']]);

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
  overTime(section(label + 'Bandwidth by class', 'Both directions of all connections, as captured: a hole or a silence shows as a dip. Drag the slider, or hold Ctrl and turn the wheel, to zoom.', width), 320, series, rate => bytes(rate) + '/s', true, sharedTop());
}

function showLink(title, note, columns, unit) {
  const series = data.sessions.flatMap((session, side) => (session.link.length ? columns : []).map(([name, column]) => ({
    name: (data.differences ? 'AB'[side] + ' ' : '') + name, data: session.link.map(row => [row[0], row[column]])})));
  const parent = section(title, note, 'third');
  if (series.some(one => one.data.some(point => point[1] !== null))) {
    overTime(parent, 210, series, value => value + unit);
  } else {
    parent.append(node('p', 'soft', 'The session does not show this.'));
  }
}

function showTop(title, rows, counted) {
  const parent = section(title, rows.length ? '' : 'None could be read. A schema names them.', 'half');
  if (rows.length) {
    const ranked = table(['', counted, 'Bytes'], ['', 'number', 'number'], rows.map(([name, size, count]) => [name, count.toLocaleString('en'), bytes(size)]));
    rows.forEach((row, i) => {
      const cell = ranked.rows[i + 1].cells[0];
      cell.className = 'bar';
      cell.style.setProperty('--share', 100 * row[1] / Math.max(1, rows[0][1]) + '%');
    });
    parent.append(ranked);
  }
}

function showMap(session, label, width) {
  const points = [...session.paths.flatMap(path => path[2]), ...session.spawns.map(spawn => spawn.slice(1))];
  if (!points.length) {
    return;
  }
  const parent = section(label + 'Map', 'Seen from above, in engine units. Lines are movement, and dots are spawns.', width);
  const side = Math.min(560, parent.clientWidth - 130);
  const extents = [0, 1].map(i => points.reduce(([low, high], point) => [Math.min(low, point[i]), Math.max(high, point[i])], [Infinity, -Infinity]));
  const reach = Math.max(100, ...extents.map(([low, high]) => high - low)) * 0.53;
  const axis = ([low, high]) => ({type: 'value', min: (low + high) / 2 - reach, max: (low + high) / 2 + reach, axisLine: {show: false}, axisTick: {show: false},
    axisLabel: {...SOFT, showMinLabel: false, showMaxLabel: false}, splitLine: {lineStyle: {color: '#eef0f4'}}});
  const classes = [...new Set(session.spawns.map(spawn => spawn[0]))];
  draw(parent, side + 70, {
    grid: {left: 'center', top: 36, width: side, height: side},
    legend: {type: 'scroll', top: 0, icon: 'circle', itemWidth: 10, textStyle: SOFT},
    tooltip: {confine: true, formatter: point => lines(point.seriesName + (point.value[3] ? ', NetGUID #' + point.value[3] : ''), `${point.value[0]}, ${point.value[1]} at ${clock(point.value[2], 1)}`)},
    xAxis: axis(extents[0]),
    yAxis: {...axis(extents[1]), inverse: true},
    dataZoom: [zoom({xAxisIndex: 0}), zoom({yAxisIndex: 0})],
    series: [
      ...session.paths.map(([name, guid, path]) => ({type: 'line', name, color: colourOf(name), symbol: 'circle', symbolSize: 2, lineStyle: {width: 1.5}, data: path.map(point => [...point, guid])})),
      ...classes.map(name => ({type: 'scatter', name, color: colourOf(name), symbolSize: 6, data: session.spawns.filter(spawn => spawn[0] === name).map(spawn => spawn.slice(1))}))]
  }, false);
}

function forEachSession(show) {
  data.sessions.forEach((session, side) => show(session, data.differences ? 'AB'[side] + ': ' : '', data.differences ? 'half' : ''));
}

document.title = data.sessions.map(session => session.name).join(' against ') + ' · unbunch';
forEachSession(showHeader);
if (data.differences) {
  const parent = section('Differences', data.differences.length ? 'Rates are for one player. The largest effect of each kind is first.' : 'None.');
  parent.append(...data.exceeded.map(excess => node('p', '', node('b', '', 'Over the budget: '), excess)),
    ...data.notChecked.map(limit => node('p', '', node('b', '', 'Not checked: '), limit)),
    ...data.notCompared.map(what => node('p', 'soft', 'Not compared: ' + what)));
  if (data.differences.length) {
    parent.append(node('div', 'scroll', table(['Kind', 'What', 'A', 'B', 'Change'], ['tight', '', '', '', 'number'], data.differences)));
  }
}
[showFindings, showConnections, showBandwidth].forEach(forEachSession);
if (data.sessions.some(session => session.link.length)) {
  showLink('Loss', 'The share of packets that the peer reported lost.', [['down', 1], ['up', 2]], '%');
  showLink('Round trip', "With each end's wait for its tick.", [['mean', 3], ['worst', 4]], ' ms');
  showLink('Server tick spacing', "The time between the server's bursts.", [['mean', 5], ['longest', 6]], ' ms');
}
for (const [key, title, counted] of [['classes', 'Top classes', 'Opens'], ['actors', 'Top actors', 'Updates'], ['properties', 'Top properties', 'Updates'], ['rpcs', 'Top RPCs', 'Calls']]) {
  forEachSession((session, label) => showTop(label + title, session[key], counted));
}
forEachSession(showMap);
echarts.connect('time');
charts.forEach(chart => chart.resize());
addEventListener('resize', () => charts.forEach(chart => chart.resize()));
