// The range of time that the rankings show. Dragging across any chart sets it.
const selection = {
  // In seconds, and on whole steps; null for the whole.
  range: null,
  withoutJoin: false,
  listeners: [],

  watch(listener) {
    this.listeners.push(listener);
    listener();
  },

  change(changes) {
    Object.assign(this, changes);
    this.listeners.forEach(listener => listener());
  },

  // Each end goes to the nearest step, so that two ranges dragged to one place meet there.
  brush(a, b) {
    const step = data.sessions[0].bin;
    const [first, last] = [Math.floor(axis.from / step), Math.ceil(axis.to / step)];
    let [from, to] = [Math.min(a, b), Math.max(a, b)].map(time => time <= axis.from ? first : time >= axis.to ? last : Math.round(time / step));
    if (from === to) {
      from = Math.max(first, Math.min(last - 1, Math.floor((a + b) / 2 / step)));
      to = from + 1;
    }
    if (this.range?.from !== from * step || this.range?.to !== to * step) {
      this.change({range: {from: from * step, to: to * step}});
    }
  },

  // The last range also holds what happened at the very end.
  holds(time) {
    return !this.range || time >= this.range.from && (time < this.range.to || this.range.to >= axis.to);
  },

  describe() {
    return describeSpan(Math.max(axis.from, this.range?.from ?? 0), Math.min(axis.to, this.range?.to ?? Infinity));
  }
};
