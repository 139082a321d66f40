// What the practice table adds to simcord's page. It runs before simcord's own script.

const app = document.getElementById("preview-app");
const timeline = document.getElementById("channel-timeline");
const seatPicker = document.getElementById("viewer-picker");
const channelPicker = document.getElementById("channel-picker");

// The address holds the seat and the channel, so that both outlast a reload.
const plainFetch = window.fetch.bind(window);
window.fetch = (path, options) => plainFetch(path === "/api/pages" ? path + location.search : path, options);

function addressWith(key, value) {
  const address = new URL(location.href);
  address.searchParams.set(key, value);
  return address;
}

seatPicker.addEventListener("change", () => {
  history.replaceState(null, "", addressWith("seat", seatPicker.selectedOptions[0].text));
});
channelPicker.addEventListener("change", () => location.replace(addressWith("channel", channelPicker.value)));

// simcord builds every message again to open a menu, and pictures come back a moment later. table.css holds
// each message to these heights meanwhile. Otherwise the channel jumps, and the menu closes as it leaves view.
function rememberHeights(messages) {
  const height = (element) => `${element?.getBoundingClientRect().height ?? 0}px`;
  const heights = messages.map((message) => [height(message), height(message.querySelector(".embed-card"))]);
  messages.forEach((message, at) => {
    message.style.setProperty("--settled-height", heights[at][0]);
    message.style.setProperty("--settled-embed-height", heights[at][1]);
  });
}

// A reply is brought into view, unless the reader has gone back to scrolling since they asked for it.
let awaitingReply = false;
let shown = { seat: null, newest: 0n };
for (const type of ["click", "submit", "keydown"]) {
  app.addEventListener(type, () => (awaitingReply = true), true);
}
for (const type of ["wheel", "touchmove", "pointerdown"]) {
  timeline.addEventListener(type, () => (awaitingReply = false), { passive: true });
}

function showNewest(messages) {
  const now = { seat: seatPicker.value, newest: BigInt(messages.at(-1)?.dataset.messageId ?? 0) };
  if (now.seat !== shown.seat || (awaitingReply && now.newest > shown.newest)) {
    timeline.scrollTop = timeline.scrollHeight;
    // simcord learns where to hold the channel from this event, which would otherwise come a frame late.
    timeline.dispatchEvent(new Event("scroll"));
  }
  shown = now;
}

new MutationObserver(() => {
  if (app.getAttribute("aria-busy") === "true") return;
  const messages = [...timeline.querySelectorAll(".channel-message")];
  channelPicker.value = document.getElementById("channel-name").textContent;
  rememberHeights(messages);
  showNewest(messages);
}).observe(app, { attributeFilter: ["aria-busy"] });
