// Charts over time. They zoom together, show the playback's moment as a line, and move it when clicked.
const SOFT = {color: '#667085'};
const charts = [];

// The chart's time axis counts `unitsPerSecond`.
function draw(parent, height, option, unitsPerSecond) {
  const holder = node('div', '');
  const playhead = node('div', 'playhead');
  parent.append(node('div', 'chart', holder, playhead));
  holder.style.height = height + 'px';
  playhead.style.top = option.grid.top + 'px';
  playhead.style.bottom = option.grid.bottom + 'px';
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
  chart.getZr().on('click', ({offsetX, offsetY}) => {
    if (chart.containPixel('grid', [offsetX, offsetY])) {
      playback.seek(chart.convertFromPixel({xAxisIndex: 0}, offsetX) / unitsPerSecond);
    }
  });
  return chart;
}

function timeAxis() {
  return {type: 'value', min: 0, max: Math.ceil(span), minInterval: 1, splitLine: {show: false}, axisLabel: {...SOFT, formatter: value => clock(value)}};
}

// The wheel zooms only with Ctrl held, so that the page still scrolls.
function zoom(axis) {
  return {type: 'inside', filterMode: 'none', zoomOnMouseWheel: 'ctrl', ...axis};
}

// On an axis of plain values the library would stack the times, so this one is a time axis in milliseconds.
function overTime(parent, height, series, format, slider = false, top = null) {
  const legend = parent.appendChild(node('div', 'legend'));
  const chart = draw(parent, height, {
    grid: {left: 62, right: 18, top: 12, bottom: slider ? 58 : 26},
    legend: {show: false},
    tooltip: {trigger: 'axis', confine: true, formatter: points => lines(clock(points[0].value[0] / 1000),
      ...points.filter(point => point.value[1] !== null).reverse().map(point => point.seriesName + ': ' + format(point.value[1])))},
    xAxis: {...timeAxis(), type: 'time', max: Math.ceil(span) * 1000, minInterval: 1000, axisLabel: {...SOFT, hideOverlap: true, formatter: value => clock(value / 1000)}},
    useUTC: true,
    yAxis: {type: 'value', max: extent => extent.max > 0 ? top : 1, axisLabel: {...SOFT, formatter: format}, splitLine: {lineStyle: {color: '#eef0f4'}}},
    dataZoom: [zoom({xAxisIndex: 0}), {type: 'slider', show: slider, filterMode: 'none', height: 18, bottom: 8, showDataShadow: false, labelFormatter: value => clock(value / 1000)}],
    series: series.map(one => ({type: 'line', showSymbol: one.data.length < 2, lineStyle: {width: 1.5}, ...one, data: one.data.map(([second, value]) => [second * 1000, value])}))
  }, 1000);
  // The library's own legend turns pages where this one wraps.
  series.forEach(({name, color}, i) => {
    const entry = legend.appendChild(button('', node('span', '', swatch(color || PALETTE[i]), wrappable(name)), () => chart.dispatchAction({type: 'legendToggleSelect', name})));
    chart.on('legendselectchanged', ({selected}) => entry.classList.toggle('off', selected[name] === false));
  });
}
