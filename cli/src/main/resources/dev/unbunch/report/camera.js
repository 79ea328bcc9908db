// Which part of the map is on the canvas. It frames the players until the user pans or zooms.
const SMALLEST_FRAME = 1000;

// The frame holds where the players of the moment are this many seconds before and after it.
const FRAMED_MOMENTS = [-20, -15, -10, -6, -3, -1, 0, 1, 3, 6, 10, 15, 20];

// The range of the values, without those that lie far outside the middle four fifths of `core`.
function rangeWithoutOutliers(values, core) {
  const sorted = Float64Array.from(core).sort();
  const tenth = Math.floor(sorted.length / 10);
  const [low, high] = [sorted[tenth], sorted[sorted.length - 1 - tenth]];
  const slack = 2 * Math.max(high - low, SMALLEST_FRAME);
  const kept = values.filter(value => value >= low - slack && value <= high + slack);
  return [Math.min(...kept), Math.max(...kept)];
}

// Where a player came from or goes to by a teleport does not count, so a lobby leaves the frame when the players leave it.
// A parked actor counts only if it is near those that move.
function boxAround(places, time) {
  const points = places.flatMap(({leg, sample}) => FRAMED_MOMENTS.map(offset => {
    const other = Math.max(0, lastAtOrBefore(leg.time, time + offset));
    const i = leg.teleports[other] === leg.teleports[sample] ? other : sample;
    return {x: leg.x[i], y: leg.y[i], parked: leg.parked};
  }));
  const moving = points.filter(point => !point.parked);
  const core = moving.length ? moving : points;
  return ['x', 'y'].flatMap(axis => rangeWithoutOutliers(points.map(point => point[axis]), core.map(point => point[axis])));
}

// What the frame is about: the players, or in a scene with none, what moves, or else everything.
function subjectsOf(scene) {
  return [scene.players, scene.actors.filter(actor => actor.moves), scene.actors].find(actors => actors.length);
}

class Camera {
  constructor(scene) {
    this.subjects = new Set(subjectsOf(scene));
    const {x, y} = subjectsOf(scene)[0].legs[0];
    this.box = [x[0], x[0], y[0], y[0]];
    this.automatic = true;
  }

  // While the match plays, the frame glides to its place, unless that would lose the players from sight.
  update(time, places, width, height) {
    Object.assign(this, {width, height});
    if (!this.automatic) {
      return;
    }
    const present = places.filter(place => this.subjects.has(place.actor));
    if (present.length && time !== this.framedTime) {
      const share = playback.playing && present.filter(place => this.sees(place)).length > present.length / 2 ? 0.06 : 1;
      this.box = boxAround(present, time).map((edge, i) => this.box[i] + share * (edge - this.box[i]));
      this.framedTime = time;
    }
    const [left, right, top, bottom] = this.box;
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    this.scale = 0.82 * Math.min(width / Math.max(right - left, SMALLEST_FRAME), height / Math.max(bottom - top, SMALLEST_FRAME));
  }

  // As in the editor's top view, x runs to the right and y down.
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  screenY(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  sees({x, y}) {
    return Math.abs(x - this.x) * this.scale <= this.width / 2 && Math.abs(y - this.y) * this.scale <= this.height / 2;
  }

  centreOn({x, y}) {
    Object.assign(this, {x, y, automatic: false});
  }

  pan(right, down) {
    this.centreOn({x: this.x - right / this.scale, y: this.y - down / this.scale});
  }

  // The point of the map under the given pixel stays there.
  zoom(factor, screenX = this.width / 2, screenY = this.height / 2) {
    this.pan(this.width / 2 - screenX, this.height / 2 - screenY);
    this.scale = Math.min(10, Math.max(1e-8, this.scale * factor));
    this.pan(screenX - this.width / 2, screenY - this.height / 2);
  }
}
