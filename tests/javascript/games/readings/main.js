// Every tick, this reads all that differs between browsers or devices into the run.
const canvas = document.querySelector('canvas');
const context = canvas.getContext('2d');
const gl = document.createElement('canvas').getContext('webgl');
const audio = new AudioContext();
const music = new Audio('chime.wav');
const picture = Object.assign(new Image(), { src: 'star.png' });
const arrived = { fetch: 0, outside: 0, sound: 0, timer: 0 };
let ticks = 0;

setTimeout(async () => {
  arrived.fetch = ticks + (await (await fetch('star.png')).arrayBuffer()).byteLength;
  arrived.timer = performance.now();
  await fetch('https://scores.invalid/top').catch(() => (arrived.outside = ticks));
  music.play();
}, 500);
music.onended = () => (arrived.sound = ticks);

const readings = () => ({
  arrived,
  text: context.measureText(`Score ${ticks}`).width,
  boxes: [canvas, document.getElementById('label')].map((element) => ({
    ...element.getBoundingClientRect(),
  })),
  visits: (localStorage.visits = Number(localStorage.visits ?? 0) + 1),
  locale: [(ticks * 1234.5).toLocaleString(), new Date().toLocaleString(), navigator.language],
  date: [Date.now(), new Date().getHours(), String(new Date(2020, 5, 1))],
  audio: [audio.currentTime, audio.sampleRate, music.currentTime, music.duration],
  screen: [innerWidth, screen.height, devicePixelRatio, matchMedia('(pointer: coarse)').matches],
  picture: [picture.complete, picture.width],
  gl: [gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getSupportedExtensions()],
  math: ['sin', 'tan', 'exp', 'log', 'atan', 'cbrt'].map((name) => Math[name](Math.random() * 30)),
  powers: [Math.random() ** 1.37, Math.atan2(Math.random(), -0.3), Math.hypot(ticks, 0.1, 7)],
  shuffled: [...'abcdefghijklmnopqrstuvwxyz'].sort(() => Math.random() - 0.5).join(''),
  id: [Math.random().toString(36), crypto.randomUUID()],
});

let latest;
samerun.digest(() => latest);
requestAnimationFrame(function frame() {
  latest = readings();
  samerun.setScore(++ticks);
  requestAnimationFrame(frame);
});
