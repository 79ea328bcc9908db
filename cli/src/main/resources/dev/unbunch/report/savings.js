// What would save bandwidth, the largest first.
const LISTED_SAVINGS = 8;

function savingsTable(items, largest) {
  const made = table(['What', 'Rule', 'Why, and what to change', 'Saves a player'], ['subject', 'tight', '', 'number'], items.map(item => [
    item.subject, item.code,
    lines(node('span', '', item.message, ' ', node('span', 'soft', item.evidence)), node('span', '', node('b', '', 'Change: '), item.setting)),
    item.channels === null ? byteRate(item.rate) : rate(item.channels) + ' channels']));
  items.forEach((item, i) => markShare(made.rows[i + 1].cells[0], item.rate / largest));
  return made;
}

function showSavings(session, label) {
  for (const advice of session.savings) {
    const [listed, further] = [[], []];
    const items = advice.items.map(([subject, code, rate, channels, minor, message, evidence, setting]) => ({subject, code, rate, channels, minor, message, evidence, setting}));
    items.forEach(item => (item.minor || listed.length === LISTED_SAVINGS ? further : listed).push(item));
    const headline = advice.total > 0 ? `In all, ${byteRate(advice.total)} a player. No byte is counted twice. Selecting a range does not change this list.`
      : advice.advised && !advice.count ? 'The rules found nothing to save in what was read.' : '';
    const parent = section(label + 'Savings' + (session.savings.length > 1 ? ' in ' + advice.session : ''), headline, 'savings');
    const largest = items[0]?.rate || 1;
    parent.append(...advice.notes.map(note => node('p', 'soft', note)), ...listed.length ? [savingsTable(listed, largest)] : []);
    if (further.length) {
      const left = advice.count - advice.items.length;
      parent.append(node('details', 'info', node('summary', '', `${further.length + left} ${listed.length ? 'more' : 'small'}`), savingsTable(further, largest),
        node('p', 'soft', left ? `The last ${left} are left out; advise --all lists them.` : '')));
    }
  }
}
