// The connections: when each lived, how its login went, and how it ended.
function connectionsOf(session) {
  return session.connections.map(([sessionId, id, player, start, end, login, closeReason, closedBy, roundTrip, size, server, steps]) =>
    ({sessionId, id, player, start, end, login, closeReason, closedBy, roundTrip, size, server, steps, title: `#${id} ${player}`}));
}

function describeClose({closeReason, closedBy}) {
  return closeReason === null ? 'no close' : closeReason + (closedBy ? `, by the ${closedBy}` : '');
}

function showLifetimes(session, label, width) {
  const all = connectionsOf(session);
  const shown = Math.min(all.length, 24);
  const rows = new Map(all.map((one, row) => [one.sessionId + one.id, row]));
  const marks = seriousFindings(session).filter(found => rows.has(found.sessionId + found.connection)).map(found =>
    ({value: [found.time, rows.get(found.sessionId + found.connection)], itemStyle: {color: found.colour, opacity: 1}, texts: [found.code, found.message]}));
  const bars = all.map(one => ({
    value: one.end - one.start,
    texts: [one.title, `${clock(one.start, 1)} to ${clock(one.end, 1)}, ${one.login}`, describeClose(one)],
    itemStyle: {color: one.login === 'joined' || one.login === 'not captured' ? '#8fb2ea' : '#c9ced8', borderRadius: 3}}));
  const note = 'Each connection from its first packet to its last. Diamonds are findings. Click any chart to go to that moment, or drag across it to rank that range.';
  draw(section(label + 'Timeline', note, width), 44 + 20 * Math.max(1, shown), {
    grid: {left: 130, right: all.length > shown ? 40 : 18, top: 6, bottom: 26},
    tooltip: {confine: true, extraCssText: 'max-width: 420px; white-space: normal', formatter: point => lines(...point.data.texts)},
    xAxis: timeAxis(),
    yAxis: {type: 'category', inverse: true, axisTick: {show: false}, axisLine: {show: false}, axisLabel: {...SOFT, width: 120, overflow: 'truncate', interval: 0}, data: all.map(one => one.title)},
    dataZoom: [zoom({xAxisIndex: 0}), {type: 'slider', id: label + 'rows', show: all.length > shown, yAxisIndex: 0, endValue: shown - 1, zoomLock: true, brushSelect: false, showDetail: false, showDataShadow: false, width: 14}],
    series: [
      {type: 'bar', stack: 'life', silent: true, itemStyle: {color: 'transparent'}, data: all.map(one => one.start)},
      {type: 'bar', stack: 'life', barWidth: 10, barMinHeight: 3, data: bars},
      {type: 'scatter', symbol: 'diamond', symbolSize: 14, data: marks}]
  }, 1);
}

function loginSteps({steps, start, login}) {
  const chips = steps.map(({time, name, direction}) =>
    node('span', 'step ' + direction, name, ' ', node('small', '', count(Math.round((time - start) * 1000)))));
  return node('div', 'steps', ...chips, node('b', '', login));
}

function showConnections(session, label) {
  const rows = connectionsOf(session).map(one => [one.title, one.server ?? '-', `${clock(one.start)}–${clock(one.end)}`,
    one.roundTrip === null ? '-' : one.roundTrip + ' ms', bytes(one.size), loginSteps(one), describeClose(one)]);
  section(label + 'Connections', "Login steps are in milliseconds from the connection's first packet: the client's in blue, the server's in green.")
    .append(node('div', 'scroll tall', table(['Connection', 'Server', 'Time', 'Round trip', 'Traffic', 'Login', 'Close'],
      ['name', 'tight', 'tight', 'number', 'number', '', 'name'], rows)));
}
