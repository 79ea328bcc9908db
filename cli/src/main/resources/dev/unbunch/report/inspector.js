// The panel beside the map: the players of the moment, or the selected actor's position and properties.
class Inspector {
  constructor(select) {
    this.select = select;
    this.heading = node('div', 'heading');
    this.body = node('div', 'body');
    this.element = node('aside', '', this.heading, this.body);
  }

  show(scene, time, places, selected) {
    if (selected) {
      this.showActor(time, selected);
    } else if (scene.players.length) {
      const players = places.map(place => place.actor).filter(actor => actor.isPlayer);
      this.showList(time, players, `${players.length} ${players.length === 1 ? 'player' : 'players'} on the map`);
    } else {
      this.showList(time, places.map(place => place.actor).filter(actor => actor.moves), 'No player is known. Actors that move:');
    }
  }

  // A button that is replaced between press and release loses its click, so only what changed is built again.
  refresh(part, state, build) {
    const key = JSON.stringify(state);
    if (part.shownState !== key) {
      part.shownState = key;
      part.replaceChildren(...build());
    }
  }

  showList(time, actors, heading) {
    const entries = actors.map(actor => ({actor, title: actor.titleAt(time), unnamed: actor.nameAt(time) === null}));
    this.refresh(this.heading, heading, () => [node('b', '', heading)]);
    this.refresh(this.body, entries.map(({actor, title}) => [actor.sessionId, actor.id, title]), () => entries
      .sort((a, b) => a.unnamed - b.unnamed || a.title.localeCompare(b.title, 'en', {numeric: true}))
      .map(({actor, title, unnamed}) => button(unnamed ? 'player soft' : 'player', node('span', '', swatch(actor.colour, 'round'), title), () => this.select(actor))));
  }

  showActor(time, actor) {
    const title = actor.titleAt(time);
    this.refresh(this.heading, [actor.id, title], () => [
      node('b', '', swatch(actor.colour, 'round'), wrappable(title)), button('link', 'Back to the list', () => this.select(null))]);
    const properties = actor.propertiesAt(time);
    this.refresh(this.body, [actor.sessionId, actor.id, properties.length], () => this.buildSheet(actor, properties));
    const position = describePosition(actor.placeAt(time));
    this.refresh(this.position, position, () => [position]);
    properties.forEach(({value, since, mayBeStale}, i) => {
      const [, valueCell, timeCell] = this.sheet.rows[i + 1].cells;
      this.refresh(valueCell, value, () => [wrappable(value)]);
      this.refresh(timeCell, [since, mayBeStale], () => [(mayBeStale ? '~' : '') + clock(since, 1)]);
    });
  }

  buildSheet(actor, properties) {
    this.position = node('p', 'position');
    this.sheet = table(['Property', 'Last value', 'Since'], ['', '', 'number soft'], properties.map(({label}) => [label, '', '']));
    return [
      node('p', 'soft', wrappable(`${actor.className}, actor ${actor.id}` + (actor.guid ? `, NetGUID ${actor.guid}` : ''))),
      this.position,
      properties.length ? this.sheet : node('p', 'soft', actor.propertiesLeftOut ? 'Its properties did not fit into the page.' : 'No property has been read so far.'),
      node('p', 'soft', actor.properties.some(one => one.thinned) ? '~ The page holds only some of its changes, so it may have changed since.' : '')];
  }
}

// The last sample, and not the point between two at which the actor is drawn.
function describePosition(place) {
  if (!place) {
    return 'Position not known at this moment.';
  }
  const {leg, sample} = place;
  const known = ['x', 'y', 'z'].filter(axis => !Number.isNaN(leg[axis][sample]));
  return known.map(axis => `${axis} ${leg[axis][sample]}`).join(', ') + ' at ' + clock(leg.time[sample], 2);
}
