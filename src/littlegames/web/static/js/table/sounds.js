// The table's sounds. Each is a few notes that the page makes itself, so there is nothing to load.

import { recall, remember } from "../data/memory.js";
import { toggle } from "../ui/controls.js";

const VOLUME = 0.16;
const SILENT = 0.001; // A fade must end above zero.

/** A note starts `at` seconds into its sound, and slides from `pitch` to `to`, in hertz. */
const note = (wave, pitch, to, length, at = 0) => ({ wave, pitch, to, length, at });
const tune = (...pitches) =>
  pitches.map((pitch, place) => note("triangle", pitch, pitch, 0.22, 0.1 * place));

const SOUNDS = {
  flip: [note("triangle", 500, 1400, 0.05)],
  won: [note("square", 260, 90, 0.08), note("triangle", 660, 880, 0.16, 0.03)],
  lost: [note("sawtooth", 170, 55, 0.2)],
  tied: [note("triangle", 420, 400, 0.06), note("triangle", 420, 400, 0.06, 0.08)],
  knockout: [note("sawtooth", 150, 35, 0.35), note("square", 90, 30, 0.3)],
  win: tune(523, 659, 784, 1047),
  lose: tune(392, 330, 262),
  draw: tune(440, 440),
};

let speaker = null;
const sounding = new Set();

const isMuted = () => recall("muted") === true;

/** A browser lets a page begin to make sounds only during a click or a key press. */
export function allowSounds() {
  if (isMuted() || !window.AudioContext) return;
  speaker ??= new AudioContext();
  speaker.resume().catch(() => {}); // A machine with no sound device stays silent.
}

/** `delay` is in milliseconds. A tab that is out of sight stays silent. */
export function playSound(name, delay = 0) {
  if (isMuted() || document.hidden || speaker?.state !== "running") return;
  for (const each of SOUNDS[name]) playNote(each, speaker.currentTime + delay / 1000 + each.at);
}

function playNote({ wave, pitch, to, length }, start) {
  const end = start + length;
  const tone = new OscillatorNode(speaker, { type: wave });
  const fade = new GainNode(speaker);
  tone.frequency.setValueAtTime(pitch, start);
  tone.frequency.exponentialRampToValueAtTime(to, end);
  fade.gain.setValueAtTime(VOLUME, start);
  fade.gain.exponentialRampToValueAtTime(SILENT, end);
  tone.connect(fade).connect(speaker.destination);
  tone.onended = () => sounding.delete(tone);
  tone.start(start);
  tone.stop(end);
  sounding.add(tone);
}

export function stopSounds() {
  for (const tone of sounding) tone.disconnect();
  sounding.clear();
}

export function muteButton(redraw) {
  const muted = isMuted();
  function onclick() {
    remember("muted", muted ? null : true);
    allowSounds();
    redraw();
  }
  return toggle("Mute", muted, onclick);
}
