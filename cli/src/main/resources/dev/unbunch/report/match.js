// The match as the viewer asks about it: who was where, and with what properties, at a given time.

// Faster than this, in centimetres a second, a player was teleported and did not travel.
const TELEPORT_SPEED = 15000;
const PARKED_RADIUS = 200;
const NO_PLAYER_COLOUR = '#5b6578';

// The index of the last of the sorted values that is at most `value`, or -1.
function lastAtOrBefore(values, value) {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}

// A stretch of an actor's way with no gap and no close in it. Tracks.java describes the packed samples.
class Leg {
  constructor(until, packed, step, topSpeed) {
    const numbers = packed.split(',');
    const column = (offset, isChange) => {
      let sum = 0;
      return Float64Array.from({length: numbers.length / 5}, (_, i) => {
        const number = parseInt(numbers[5 * i + offset]);
        return isChange ? sum += number : number;
      });
    };
    this.until = until / 1000;
    this.longestWait = Math.max(2, 3 * step);
    this.time = column(0, true).map(milliseconds => milliseconds / 1000);
    [this.x, this.y, this.z, this.yaw] = [column(1, true), column(2, true), column(3, false), column(4, false)];
    this.parked = this.x.every((x, i) => Math.hypot(x - this.x[0], this.y[i] - this.y[0]) < PARKED_RADIUS);
    // For each sample: the teleports so far, and whether the actor travelled there. After a long wait nothing says how it came.
    this.teleports = new Uint32Array(this.time.length);
    this.travelled = new Uint8Array(this.time.length);
    for (let i = 1; i < this.time.length; i++) {
      const wait = this.time[i] - this.time[i - 1];
      const reach = topSpeed * Math.min(Math.max(wait, 0.05), this.longestWait);
      const teleported = Math.hypot(this.x[i] - this.x[i - 1], this.y[i] - this.y[i - 1]) > reach;
      this.teleports[i] = this.teleports[i - 1] + teleported;
      this.travelled[i] = !teleported && wait <= this.longestWait;
    }
  }
}

class Actor {
  constructor([sessionId, map, className, guid, id, isPlayer, moves, owner]) {
    Object.assign(this, {sessionId, map, className, guid, id, isPlayer, moves, owner});
    this.colour = NO_PLAYER_COLOUR;
    this.legs = [];
    this.legStarts = [];
    this.names = [];
    this.properties = [];
  }

  // Where to draw it, and the last sample before that. Null while its position is not known.
  placeAt(time) {
    const leg = this.legs[lastAtOrBefore(this.legStarts, time)];
    if (!leg || time > leg.until) {
      return null;
    }
    const i = lastAtOrBefore(leg.time, time);
    const share = leg.travelled[i + 1] ? (time - leg.time[i]) / (leg.time[i + 1] - leg.time[i]) : 0;
    const between = values => share ? values[i] + share * (values[i + 1] - values[i]) : values[i];
    return {actor: this, leg, sample: i, x: between(leg.x), y: between(leg.y)};
  }

  // A name may arrive a little after its pawn, so the first one holds from the start.
  nameAt(time) {
    return (this.names.findLast(change => change.time <= time) ?? this.names[0])?.name ?? null;
  }

  titleAt(time) {
    return this.nameAt(time) ?? `${this.className} ${this.id}`;
  }

  propertiesAt(time) {
    return this.properties.flatMap(({label, thinned, times, values}) => {
      const i = lastAtOrBefore(times, Math.round(time * 1000));
      return i < 0 ? [] : [{label, value: values[i], since: times[i] / 1000, mayBeStale: thinned && i < times.length - 1}];
    });
  }
}

function readActors(match) {
  const actors = match.actors.map(row => new Actor(row));
  for (const [index, until, packed] of match.legs) {
    const actor = actors[index];
    const leg = actor.isPlayer ? new Leg(until, packed, match.playerStep, TELEPORT_SPEED) : new Leg(until, packed, match.otherStep, Infinity);
    actor.legs.push(leg);
    actor.legStarts.push(leg.time[0]);
  }
  match.names.forEach(([index, time, name]) => actors[index].names.push({time, name}));
  match.properties.forEach(([index, label, thinned, times, values]) => actors[index].properties.push({label, thinned, times, values}));
  match.propertiesLeftOut.forEach(([index]) => actors[index].propertiesLeftOut = true);
  // A player keeps one colour from pawn to pawn.
  const players = actors.filter(actor => actor.isPlayer);
  const titles = [...new Set(players.map(player => player.titleAt(0)))].sort();
  players.forEach(player => player.colour = PALETTE[titles.indexOf(player.titleAt(0)) % PALETTE.length]);
  return actors;
}

// A finding stands where its connection's pawn was. A second's grace covers a spawn and a close.
function placeFinding(finding, pawns) {
  const legs = pawns.flatMap(pawn => pawn.legs).filter(leg => leg.time[0] - 1 <= finding.time && finding.time <= leg.until + 1);
  const leg = legs.sort((a, b) => a.time[0] - b.time[0]).at(-1);
  const i = leg && Math.max(0, lastAtOrBefore(leg.time, finding.time));
  return {...finding, x: leg?.x[i], y: leg?.y[i]};
}

// One scene for each session and map, since their coordinates have nothing to do with each other.
function readScenes(session) {
  const actors = readActors(session.match);
  const scenes = new Map();
  for (const actor of actors.filter(one => one.legs.length)) {
    const key = actor.sessionId + actor.map;
    if (!scenes.has(key)) {
      scenes.set(key, {sessionId: actor.sessionId, map: actor.map, actors: [], corrections: []});
    }
    scenes.get(key).actors.push(actor);
  }
  for (const [time, index, x, y, error] of session.match.corrections) {
    const actor = actors[index];
    const place = x === null || y === null ? actor.placeAt(time) : {x, y};
    scenes.get(actor.sessionId + actor.map)?.corrections.push({time, actor, error, x: place?.x, y: place?.y});
  }
  const logins = new Map(connectionsOf(session).map(one => [one.sessionId + one.id, one.player]));
  for (const scene of scenes.values()) {
    scene.players = scene.actors.filter(actor => actor.isPlayer);
    scene.findings = seriousFindings(session).filter(found => found.sessionId === scene.sessionId).map(found =>
      placeFinding(found, scene.players.filter(pawn => pawn.owner === null
        ? pawn.names.length && pawn.nameAt(found.time) === logins.get(found.sessionId + found.connection)
        : pawn.owner === found.connection)));
  }
  return [...scenes.values()];
}
