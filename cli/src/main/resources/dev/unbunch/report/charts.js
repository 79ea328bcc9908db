// Charts over time. They zoom together, show the playback's moment as a line, move it when clicked, and select a range when dragged across.
const SOFT = {color: '#667085'};
const DRAG_PIXELS = 4;
const charts = [];

// The chart's time axis counts `unitsPerSecond`.
function draw(parent, height, option, unitsPerSecond) {
  const holder = node('div', '');
  const playhead = node('div', 'playhead');
  const brush = node('div', 'brush');
  parent.append(node('div', 'chart', holder, brush, playhead));
  holder.style.height = height + 'px';
  [playhead, brush].forEach(({style}) => Object.assign(style, {top: option.grid.top + 'px', bottom: option.grid.bottom + 'px'}));
  const chart = echarts.init(holder);
  chart.setOption({animation: false, color: PALETTE, textStyle: {fontFamily: 'system-ui, sans-serif'}, ...option});
  chart.group = 'time';
  charts.push(chart);

  const placePlayhead = () => {
    const x = chart.convertToPixel({xAxisIndex: 0}, playback.time * unitsPerSecond);
    playhead.hidden = !chart.containPixel('grid', [x, option.grid.top + 1]);
    playhead.style.transform = `translateX(${x}px)`;
  };
  playback.watch(placePlayhead);
  chart.on('datazoom', placePlayhead);

  const withinGrid = x => Math.max(option.grid.left, Math.min(chart.getWidth() - option.grid.right, x));
  const placeBrush = () => {
    const [left, right] = [selection.range?.from ?? 0, selection.range?.to ?? 0].map(time => withinGrid(chart.convertToPixel({xAxisIndex: 0}, time * unitsPerSecond)));
    brush.hidden = left === right;
    Object.assign(brush.style, {left: left + 'px', width: right - left + 'px'});
  };
  selection.watch(placeBrush);
  chart.on('datazoom', placeBrush);
  followPointer(chart, x => chart.convertFromPixel({xAxisIndex: 0}, withinGrid(x)) / unitsPerSecond);
  return chart;
}

// A drag may leave the chart, so it is followed on the window.
function followPointer(chart, timeAt) {
  const xOf = event => event.clientX - chart.getDom().getBoundingClientRect().left;
  let press = null;
  chart.getDom().addEventListener('mousedown', event => {
    const inGrid = chart.containPixel('grid', [xOf(event), event.clientY - chart.getDom().getBoundingClientRect().top]);
    press = inGrid && event.button === 0 && !event.shiftKey ? {x: xOf(event), dragged: false} : null;
  }, true);
  addEventListener('mousemove', event => {
    if (press && (press.dragged ||= Math.abs(xOf(event) - press.x) > DRAG_PIXELS)) {
      selection.brush(timeAt(press.x), timeAt(xOf(event)));
    }
  }, true);
  addEventListener('mouseup', () => {
    if (press && !press.dragged) {
      playback.seek(timeAt(press.x));
    }
    press = null;
  }, true);
}

function timeAxis() {
  return {type: 'value', min: Math.floor(axis.from), max: Math.ceil(axis.to), minInterval: 1, splitLine: {show: false}, axisLabel: {...SOFT, formatter: value => clock(value)}};
}

// The wheel zooms only with Ctrl held, so that the page still scrolls. A drag pans only with Shift held.
function zoom(which) {
  return {type: 'inside', filterMode: 'none', zoomOnMouseWheel: 'ctrl', moveOnMouseMove: 'shift', ...which};
}

function inMilliseconds(points) {
  return points.map(([second, ...values]) => [second * 1000, ...values]);
}

// A point is a time and a height, and then the value to show if that is not its height.
function overTime(parent, height, series, format, slider = false, top = null) {
  const legend = parent.appendChild(node('div', 'legend'));
  const chart = draw(parent, height, {
    grid: {left: 62, right: 18, top: 12, bottom: slider ? 58 : 26},
    legend: {show: false},
    tooltip: {trigger: 'axis', confine: true, formatter: points => lines(clock(Math.floor(points[0].value[0] / 1000)),
      ...points.filter(point => point.value[1] !== null).reverse().map(point => point.seriesName + ': ' + format(point.value.at(-1))))},
    xAxis: {...timeAxis(), type: 'time', min: Math.floor(axis.from) * 1000, max: Math.ceil(axis.to) * 1000, minInterval: 1000, axisLabel: {...SOFT, hideOverlap: true, formatter: value => clock(value / 1000)}},
    useUTC: true,
    yAxis: {type: 'value', max: extent => extent.max > 0 ? top : 1, axisLabel: {...SOFT, formatter: format}, splitLine: {lineStyle: {color: '#eef0f4'}}},
    dataZoom: [zoom({xAxisIndex: 0}), {type: 'slider', show: slider, filterMode: 'none', height: 18, bottom: 8, showDataShadow: false, labelFormatter: value => clock(value / 1000)}],
    series: series.map(one => ({type: 'line', showSymbol: one.data.length < 2, lineStyle: {width: 1.5}, ...one, data: inMilliseconds(one.data)}))
  }, 1000);
  // The library's own legend turns pages where this one wraps.
  series.forEach(({name, color}, i) => {
    const entry = legend.appendChild(button('', node('span', '', swatch(color || PALETTE[i]), wrappable(name)), () => chart.dispatchAction({type: 'legendToggleSelect', name})));
    chart.on('legendselectchanged', ({selected}) => entry.classList.toggle('off', selected[name] === false));
  });
  return chart;
}
