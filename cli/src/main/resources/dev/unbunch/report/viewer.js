// The viewer of the match: it joins the map, the inspector and the transport, and takes the mouse and the keys.
const PICKING_RADIUS = 14;

class Viewer {
  constructor(parent, scenes) {
    this.canvas = Object.assign(node('canvas', ''), {tabIndex: 0, ariaLabel: 'The match from above'});
    this.painter = new Painter(this.canvas);
    this.inspector = new Inspector(actor => this.select(actor));
    this.transport = new Transport();
    this.framing = button('', 'Frame players', () => this.look(camera => camera.automatic = true));
    const tools = node('div', 'tools', this.framing,
      button('', '+', () => this.look(camera => camera.zoom(1.6))), button('', '−', () => this.look(camera => camera.zoom(1 / 1.6))));
    if (scenes.length > 1) {
      const choice = node('select', '', ...scenes.map(scene => new Option(`${scene.map.split('/').at(-1) || 'unknown map'} in ${scene.sessionId}`)));
      choice.onchange = () => {
        this.open(scenes[choice.selectedIndex]);
        playback.seek(openingMoment(this.scene));
      };
      tools.prepend(choice);
    }
    parent.append(node('div', 'viewer', node('div', 'stage', node('div', 'map', this.canvas, tools), this.inspector.element), this.transport.element));
    this.open(scenes[0]);
    this.takeMouse();
    this.takeKeys();
    playback.watch(() => this.render());
  }

  open(scene) {
    Object.assign(this, {scene, camera: new Camera(scene), selected: largestCorrection(scene)?.actor ?? null});
    this.transport.mark(scene);
  }

  render() {
    const {time} = playback;
    this.places = this.scene.actors.map(actor => actor.placeAt(time)).filter(Boolean);
    this.camera.update(time, this.places, Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight));
    this.painter.paint(this.scene, this.camera, time, this.places, this.selected);
    this.inspector.show(this.scene, time, this.places, this.selected);
    this.framing.disabled = this.camera.automatic;
  }

  look(move) {
    move(this.camera);
    this.render();
  }

  select(actor) {
    this.selected = actor;
    const place = actor?.placeAt(playback.time);
    if (place && !this.camera.sees(place)) {
      this.camera.centreOn(place);
    }
    this.render();
  }

  // What is under the pointer. A player wins over the weapon in its hand.
  nearest(points, {offsetX, offsetY}) {
    const away = point => Math.hypot(this.camera.screenX(point.x) - offsetX, this.camera.screenY(point.y) - offsetY);
    const rank = point => away(point) + (point.actor?.isPlayer ? 0 : PICKING_RADIUS / 2);
    return points.filter(point => away(point) <= PICKING_RADIUS).sort((a, b) => rank(a) - rank(b))[0];
  }

  describeUnder(pointer) {
    const past = marks => marks.filter(mark => mark.time <= playback.time);
    const place = this.nearest(this.places, pointer);
    const finding = this.nearest(past(this.scene.findings), pointer);
    const correction = this.nearest(past(this.scene.corrections), pointer);
    return [
      place && place.actor.titleAt(playback.time),
      finding && `${clock(finding.time, 1)} ${finding.code}: ${finding.message}`,
      correction && `${clock(correction.time, 1)} ${correction.actor.titleAt(correction.time)} was corrected` + (correction.error === null ? '' : ' by ' + distance(correction.error))
    ].filter(Boolean).join('\n');
  }

  takeMouse() {
    const {canvas} = this;
    let grip = null;
    let dragged = false;
    canvas.onpointerdown = event => {
      grip = event;
      dragged = false;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onlostpointercapture = () => grip = null;
    canvas.onpointermove = event => {
      if (!grip) {
        canvas.title = this.describeUnder(event);
      } else if (dragged ||= Math.hypot(event.clientX - grip.clientX, event.clientY - grip.clientY) > 3) {
        this.look(camera => camera.pan(event.clientX - grip.clientX, event.clientY - grip.clientY));
        grip = event;
      }
    };
    canvas.onclick = event => {
      if (!dragged) {
        this.select(this.nearest(this.places, event)?.actor ?? null);
      }
    };
    // As in the charts, the wheel zooms only with Ctrl held, so that the page still scrolls.
    canvas.onwheel = event => {
      if (event.ctrlKey) {
        event.preventDefault();
        this.look(camera => camera.zoom(2 ** (-event.deltaY / 300), event.offsetX, event.offsetY));
      }
    };
  }

  takeKeys() {
    const actions = {' ': () => playback.toggle(), ArrowLeft: () => playback.seek(playback.time - 1), ArrowRight: () => playback.seek(playback.time + 1)};
    this.canvas.onkeydown = event => {
      if (actions[event.key]) {
        event.preventDefault();
        actions[event.key]();
      }
    };
  }
}

// Of several that are about as large, the last, since the others are on the map by then.
function largestCorrection({corrections}) {
  const largest = Math.max(...corrections.map(one => one.error));
  return corrections.findLast(one => one.error >= 0.9 * largest);
}

// The page opens on the largest correction, or else well into the match, past any lobby.
function openingMoment(scene) {
  const subjects = subjectsOf(scene);
  const moments = [0.7, 0.5, 0.9, 0.3, 0.1].map(share => axis.from + share * axis.length);
  return largestCorrection(scene)?.time ?? moments.find(time => subjects.some(actor => actor.placeAt(time))) ?? subjects[0].legStarts[0];
}

function viewerLegend(scenes) {
  const has = marks => scenes.some(scene => scene[marks].length);
  return node('div', 'legend', ...[
    [has('players'), PALETTE[0], 'round', `player, with its last ${TRAIL_SECONDS} s`],
    [has('players'), PALETTE[0], 'round hollow', 'player with no recent position'],
    [true, INKS.moving, 'small', 'actor that moves'],
    [true, INKS.scenery, 'small', 'actor where it spawned'],
    [has('corrections'), INKS.correction, 'cross', 'correction'],
    [has('findings'), TONES.warning, 'diamond', 'finding']
  ].filter(([shown]) => shown).map(([, colour, shape, text]) => node('span', '', swatch(colour, shape), text)));
}

function describeThinning(match) {
  return [
    match.playerStep >= 0.25 && `Players' positions are thinned to one every ${match.playerStep} s.`,
    match.otherStep >= 0.25 && `Other actors' positions are thinned to one every ${match.otherStep} s.`,
    match.actorCount > match.actors.length && `${count(match.actors.length)} of ${count(match.actorCount)} actors are shown, players first.`,
    match.legsLeftOut && `${count(match.legsLeftOut)} stretches of actors' ways did not fit.`,
    match.correctionCount > match.corrections.length && `${count(match.corrections.length)} of ${count(match.correctionCount)} corrections are marked.`
  ].filter(Boolean).join(' ');
}

function showViewer(session, label, width) {
  const scenes = readScenes(session);
  const parent = section(label + 'Match', scenes.length
    ? 'From above, in centimetres. Click an actor for its properties, drag to pan, and hold Ctrl and turn the wheel to zoom.'
    : 'No position could be read.', width);
  if (scenes.length) {
    new Viewer(parent, scenes);
    parent.append(viewerLegend(scenes), node('p', 'soft', describeThinning(session.match)));
    playback.time ||= openingMoment(scenes[0]);
  }
}
