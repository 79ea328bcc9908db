// The findings, with those of one code together.
function momentLink(time) {
  return button('link', clock(time, 3), () => {
    playback.seek(time);
    document.querySelector('.viewer, .chart').scrollIntoView({block: 'nearest'});
  });
}

// The warnings and errors, which the charts and the viewer mark.
function seriousFindings(session) {
  return session.findings.filter(group => TONES[group.severity]).flatMap(({code, severity, cases}) =>
    cases.map(([time, connection, , message, , sessionId]) => ({time, connection, sessionId, code, message, colour: TONES[severity]})));
}

function showFindings(session, label) {
  const serious = session.findings.some(group => group.severity !== 'info');
  const parent = section(label + 'Findings', serious ? '' : 'No warning or error.');
  for (const group of session.findings) {
    const rows = group.cases.map(([time, id, player, message, packets]) =>
      [...(id ? [momentLink(time), '#' + id + ' ' + player.slice(0, 24)] : ['', 'none']), message, packets.slice(0, 4).join(' ')]);
    const block = node('details', group.severity,
      node('summary', '', node('b', '', group.severity), group.code + (group.count > 1 ? ' × ' + group.count : '')),
      node('div', 'scroll', table(['Time', 'Connection', 'What happened', 'Packets'], ['tight', 'tight', '', 'number'], rows)),
      node('p', 'soft', (group.count > rows.length ? `The first ${rows.length} are listed. ` : '') + (group.advice && 'Try: ' + group.advice)));
    block.open = group.severity !== 'info';
    parent.append(block);
  }
  parent.append(...session.warnings.map(warning => node('p', 'soft', 'Note: ' + warning)));
}
