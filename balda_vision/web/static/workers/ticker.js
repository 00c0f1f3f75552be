// Ticks at the interval that it is sent. A hidden tab's own timers are slowed to one a second.

addEventListener("message", ({ data }) => setInterval(() => postMessage(null), data));
