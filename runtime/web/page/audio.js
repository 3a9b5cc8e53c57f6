// Plays the mixer's chunks end to end. A browser allows sound only after a click or a key.
import { element, isPlaying } from "./card.js";
import { bytesAt } from "./memory.js";

const AUDIO_LEAD = 0.12; // seconds that are queued, which outlasts a frame at 15 a second
const AUDIO_RESTART = 0.03; // seconds of head start, once the queue has run dry
const AUDIO_GLIDE = 0.008; // the time constant of muting and pausing
const AUDIO_INTERVAL = 20; // milliseconds between feeds, for when frames are few

const muteButton = element("mute");
let audioRate;
let audioContext;
let loudspeaker;
let queuedFrames = 0; // on the context's clock, or until there is one, on the page's

const isMuted = () => muteButton.getAttribute("aria-pressed") === "true";
const audioClock = () => (audioContext?.currentTime ?? performance.now() / 1000) * audioRate;

function setLoudness() {
  const gain = isPlaying() && !isMuted() ? 1 : 0;
  loudspeaker?.gain.setTargetAtTime(gain, audioContext.currentTime, AUDIO_GLIDE);
}

/** The context runs at the mixer's own rate, so that chunks meet on whole samples. */
function startAudio() {
  if (!audioContext) {
    audioContext = new AudioContext({ sampleRate: audioRate });
    loudspeaker = new GainNode(audioContext, { gain: 0 });
    loudspeaker.connect(audioContext.destination);
    queuedFrames = 0;
    setLoudness();
  }
  audioContext.resume();
}

export const audioImports = {
  open_audio(rate) {
    if (!globalThis.AudioContext) return false;
    audioRate = rate;
    muteButton.hidden = false;
    for (const gesture of ["click", "keydown", "touchend"])
      addEventListener(gesture, startAudio, { capture: true });
    new MutationObserver(setLoudness).observe(document.body, { attributeFilter: ["data-state"] });
    return true;
  },
  wants_audio: () => isPlaying() && queuedFrames < audioClock() + AUDIO_LEAD * audioRate,
  // With no context the chunk is dropped, so that sounds do not pile up for the first click.
  queue_audio(address, frames) {
    if (queuedFrames <= audioClock())
      queuedFrames = Math.ceil(audioClock() + AUDIO_RESTART * audioRate);
    if (audioContext) {
      const samples = new Int16Array(bytesAt(0).buffer, address, 2 * frames);
      const buffer = audioContext.createBuffer(2, frames, audioRate);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let i = 0; i < frames; i++) channel[i] = samples[2 * i + side] / 32768;
      }
      const source = new AudioBufferSourceNode(audioContext, { buffer });
      source.connect(loudspeaker);
      source.start(queuedFrames / audioRate);
    }
    queuedFrames += frames;
  },
};

export function keepAudioFed(feed) {
  setInterval(() => audioRate && feed(), AUDIO_INTERVAL);
}

muteButton.addEventListener("click", () => {
  muteButton.blur(); // or Space would press it again
  muteButton.setAttribute("aria-pressed", !isMuted());
  setLoudness();
});
