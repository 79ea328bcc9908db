// The one moment that the viewers and the charts all show.
const playback = {
  time: 0,
  speed: 1,
  playing: false,
  listeners: [],
  frameRequest: 0,

  watch(listener) {
    this.listeners.push(listener);
  },

  seek(time) {
    this.time = Math.min(axis.to, Math.max(axis.from, time));
    this.listeners.forEach(listener => listener());
  },

  toggle() {
    this.playing = !this.playing;
    cancelAnimationFrame(this.frameRequest);
    if (this.playing) {
      this.frameRequest = requestAnimationFrame(now => this.advance(now, now));
    }
    this.seek(this.playing && this.time === axis.to ? axis.from : this.time);
  },

  // A hidden tab gets no frames, so a long wait between two counts as a short one.
  advance(before, now) {
    const time = this.time + Math.min(0.25, (now - before) / 1000) * this.speed;
    this.playing = time < axis.to;
    if (this.playing) {
      this.frameRequest = requestAnimationFrame(next => this.advance(now, next));
    }
    this.seek(time);
  }
};
