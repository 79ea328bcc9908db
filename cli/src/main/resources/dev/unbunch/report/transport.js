// The controls of the playback: play and pause, the scrubber with its marks, and the speed.
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

class Transport {
  constructor() {
    const play = button('play', '', () => playback.toggle());
    const now = node('span', 'now');
    const scrubber = Object.assign(node('input', ''), {type: 'range', min: axis.from, max: axis.to, step: 'any', ariaLabel: 'Time'});
    scrubber.oninput = () => playback.seek(+scrubber.value);
    const speed = Object.assign(node('select', '', ...SPEEDS.map(factor => new Option(factor + '×', factor))), {ariaLabel: 'Speed'});
    speed.onchange = () => {
      playback.speed = +speed.value;
      playback.seek(playback.time);
    };
    this.marks = node('div', 'marks');
    this.element = node('div', 'transport', play, node('div', 'scrubber', this.marks, scrubber), now, speed);

    const [playLabel, nowLabel] = [play, now].map(parent => parent.appendChild(new Text()));
    playback.watch(() => {
      playLabel.data = playback.playing ? 'Pause' : 'Play';
      nowLabel.data = `${clock(playback.time, 1)} / ${clock(axis.to, 1)}`;
      scrubber.value = playback.time;
      if (+speed.value !== playback.speed) {
        speed.value = playback.speed;
      }
    });
  }

  // Corrections that would overlap share one tick.
  mark(scene) {
    const at = (time, mark, title) => {
      mark.style.left = 100 * Math.max(0, time - axis.from) / axis.length + '%';
      return Object.assign(mark, {title, onclick: () => playback.seek(time)});
    };
    const ticks = new Map(scene.corrections.map(({time}) => [Math.round(300 * time / axis.length), time]));
    this.marks.replaceChildren(
      ...[...ticks.values()].map(time => at(time, swatch(INKS.correction, 'tick'), 'correction')),
      ...scene.findings.map(found => at(found.time, swatch(found.colour, 'diamond'), `${found.code}: ${found.message}`)));
  }
}
