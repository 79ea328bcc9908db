// Draws one moment of a scene on a canvas.
const TRAIL_SECONDS = 8;
const FRESH_SECONDS = 1.5;
const LATEST_CORRECTIONS = 300;
const INKS = {text: '#1d2330', soft: '#667085', grid: '#e9ecf1', paper: '#fbfcfd', moving: NO_PLAYER_COLOUR, scenery: '#c3c9d4', correction: '#d92d20'};

class Painter {
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext('2d');
  }

  paint(scene, camera, time, places, selected) {
    this.camera = camera;
    this.clear();
    this.grid();
    const players = places.filter(place => place.actor.isPlayer);
    const others = places.filter(place => !place.actor.isPlayer && camera.sees(place));
    this.squares(others.filter(place => !place.actor.moves), INKS.scenery);
    this.squares(others.filter(place => place.actor.moves), INKS.moving);
    selected?.legs.forEach(leg => this.way(leg, 0, leg.time.length - 1, null, selected.colour, 1, 0.45));
    [...others.filter(place => place.actor.moves), ...players].forEach(place => this.trail(place, time));
    const corrections = scene.corrections.filter(mark => mark.time <= time && camera.sees(mark)).slice(-LATEST_CORRECTIONS);
    const findings = scene.findings.filter(mark => mark.time <= time && camera.sees(mark));
    const fresh = corrections.filter(mark => time - mark.time < FRESH_SECONDS);
    this.crosses(corrections, 3, 0.4);
    this.crosses(fresh, 5, 1);
    findings.forEach(mark => this.diamond(mark));
    const visible = players.filter(place => camera.sees(place));
    visible.forEach(place => this.player(place, time));

    // No label covers a player, and those that come first win a crowded spot.
    this.taken = visible.map(place => ({left: camera.screenX(place.x) - 4, right: camera.screenX(place.x) + 4, middle: camera.screenY(place.y)}));
    this.pen.font = '12px system-ui, sans-serif';
    const chosen = places.find(place => place.actor === selected);
    if (chosen) {
      this.ring(chosen);
      this.label(chosen, selected.titleAt(time), INKS.text);
    }
    visible.filter(place => place !== chosen && place.actor.nameAt(time) !== null).forEach(place => this.label(place, place.actor.nameAt(time), INKS.text));
    findings.filter(mark => time - mark.time < TRAIL_SECONDS).forEach(mark => this.label(mark, mark.code, '#8a5200'));
    fresh.filter(mark => mark.error !== null).slice(-6).reverse().forEach(mark => this.label(mark, distance(mark.error), INKS.correction));
  }

  clear() {
    const {canvas, pen, camera} = this;
    const [width, height] = [camera.width, camera.height].map(size => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, {width, height});
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(pen, {fillStyle: INKS.paper, lineJoin: 'round', textBaseline: 'middle'});
    pen.fillRect(0, 0, camera.width, camera.height);
  }

  stroke(colour, width, opacity = 1) {
    Object.assign(this.pen, {strokeStyle: colour, lineWidth: width, globalAlpha: opacity});
    this.pen.stroke();
    this.pen.globalAlpha = 1;
  }

  fill(colour) {
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  // Starts a shape, and returns the pixel of the point that it is about.
  begin({x, y}) {
    this.pen.beginPath();
    return [this.camera.screenX(x), this.camera.screenY(y)];
  }

  grid() {
    const {pen, camera} = this;
    const power = 10 ** Math.floor(Math.log10(80 / camera.scale));
    const cell = [1, 2, 5, 10].map(factor => factor * power).find(size => size * camera.scale >= 80);
    const lines = (centre, pixels) => Array.from({length: Math.ceil(pixels / 80) + 1}, (_, i) => (Math.ceil((centre - pixels / 2 / camera.scale) / cell) + i) * cell || 0);
    const [xs, ys] = [lines(camera.x, camera.width), lines(camera.y, camera.height)];
    pen.fillStyle = INKS.grid;
    xs.forEach(x => pen.fillRect(Math.round(camera.screenX(x)), 0, 1, camera.height));
    ys.forEach(y => pen.fillRect(0, Math.round(camera.screenY(y)), camera.width, 1));
    Object.assign(pen, {fillStyle: INKS.soft, font: '10px system-ui, sans-serif'});
    xs.filter(x => camera.screenX(x) > 60 && camera.screenX(x) < camera.width - 60).forEach(x => pen.fillText('x ' + count(x), camera.screenX(x) + 4, camera.height - 9));
    ys.filter(y => camera.screenY(y) > 14 && camera.screenY(y) < camera.height).forEach(y => pen.fillText('y ' + count(y), 4, camera.screenY(y) - 7));
  }

  squares(places, colour) {
    const {pen, camera} = this;
    pen.fillStyle = colour;
    places.forEach(({x, y}) => pen.fillRect(Math.round(camera.screenX(x)) - 2, Math.round(camera.screenY(y)) - 2, 5, 5));
  }

  // The line through a leg's samples from `first` to `last`, and on to `end` if there is one.
  way(leg, first, last, end, colour, width, opacity) {
    const {pen, camera} = this;
    pen.beginPath();
    for (let i = first; i <= last; i++) {
      pen[i > first && leg.travelled[i] ? 'lineTo' : 'moveTo'](camera.screenX(leg.x[i]), camera.screenY(leg.y[i]));
    }
    if (end) {
      pen.lineTo(camera.screenX(end.x), camera.screenY(end.y));
    }
    this.stroke(colour, width, opacity);
  }

  trail(place, time) {
    const {leg, sample, actor: {colour, isPlayer}} = place;
    const sampleAfter = seconds => Math.min(sample, lastAtOrBefore(leg.time, time - seconds) + 1);
    const recent = sampleAfter(TRAIL_SECONDS / 3);
    this.way(leg, sampleAfter(TRAIL_SECONDS), recent, null, colour, isPlayer ? 1.5 : 1, 0.4);
    this.way(leg, recent, sample, place, colour, isPlayer ? 2.5 : 1, 0.85);
  }

  // A player with no recent position is drawn hollow.
  player(place, time) {
    const [x, y] = this.begin(place);
    const yaw = place.leg.yaw[place.sample] * Math.PI / 180;
    if (Number.isNaN(yaw)) {
      this.pen.arc(x, y, 6, 0, 2 * Math.PI);
    } else {
      this.pen.arc(x, y, 6, yaw + 1, yaw - 1);
      this.pen.lineTo(x + 11 * Math.cos(yaw), y + 11 * Math.sin(yaw));
      this.pen.closePath();
    }
    const stale = time - place.leg.time[place.sample] > place.leg.longestWait;
    this.fill(stale ? '#fff' : place.actor.colour);
    this.stroke(stale ? place.actor.colour : '#fff', 1.5);
  }

  ring(place) {
    this.pen.arc(...this.begin(place), 11, 0, 2 * Math.PI);
    this.stroke(INKS.text, 1.5);
  }

  crosses(marks, arm, opacity) {
    for (const mark of marks) {
      const [x, y] = this.begin(mark);
      for (const slope of [arm, -arm]) {
        this.pen.moveTo(x - arm, y - slope);
        this.pen.lineTo(x + arm, y + slope);
      }
      this.stroke(INKS.correction, arm / 2.5, opacity);
    }
  }

  diamond(mark) {
    const [x, y] = this.begin(mark);
    [[0, -12], [12, 0], [0, 12], [-12, 0]].forEach(([right, down]) => this.pen.lineTo(x + right, y + down));
    this.pen.closePath();
    this.fill(mark.colour);
    this.stroke('#fff', 1.5);
  }

  // Beside its point, wherever there is room. If there is none, it is left out.
  label(point, whole, colour) {
    const {pen, camera} = this;
    const text = whole.length > 32 ? whole.slice(0, 31) + '…' : whole;
    const width = pen.measureText(text).width;
    const [x, y] = this.begin(point);
    const spot = [[x + 14, y], [x - 14 - width, y], [x - width / 2, y - 18], [x - width / 2, y + 18]].find(([left, middle]) =>
      left >= 0 && left + width <= camera.width
      && this.taken.every(other => Math.abs(other.middle - middle) >= 14 || left > other.right + 4 || left + width < other.left - 4));
    if (spot) {
      this.taken.push({left: spot[0], right: spot[0] + width, middle: spot[1]});
      Object.assign(pen, {fillStyle: INKS.paper, globalAlpha: 0.75});
      pen.fillRect(spot[0] - 2, spot[1] - 7, width + 4, 14);
      Object.assign(pen, {fillStyle: colour, globalAlpha: 1});
      pen.fillText(text, ...spot);
    }
  }
}
