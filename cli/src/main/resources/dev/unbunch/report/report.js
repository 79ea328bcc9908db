// Lays out the page.
function showHeader(session, label) {
  main.append(node('header', label ? 'half' : '', node('h1', '', wrappable(label + session.name), node('span', 'soft', session.window ? ', only ' + session.window : '')),
    node('dl', '', ...session.facts.map(([name, value]) => node('div', '', node('dt', '', name), node('dd', '', wrappable(value)))))));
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
[showFindings, showViewer, showLifetimes].forEach(forEachSession);
const hasLink = data.sessions.some(session => session.link.length);
if (hasLink) {
  showLink('Loss', 'The share of packets that the peer reported lost.', [['down', 1], ['up', 2]], '%');
  showLink('Round trip', "With each end's wait for its tick.", [['mean', 3], ['worst', 4]], ' ms');
  showLink('Server tick spacing', "The time between the server's bursts.", [['mean', 5], ['longest', 6]], ' ms');
}
forEachSession(showBandwidth);
showSelection();
RANKINGS.forEach(kind => forEachSession((session, label) => showRanking(session, label, kind)));
forEachSession(showSavings);
if (hasLink) {
  forEachSession(showConnections);
}
echarts.connect('time');

function fitToWindow() {
  charts.forEach(chart => chart.resize());
  playback.seek(playback.time);
  selection.change({});
}

fitToWindow();
addEventListener('resize', fitToWindow);
