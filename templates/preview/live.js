// Asks the preview's server whether anything has changed, which it answers when something has.
(async ({ version }) => {
  while (true) {
    try {
      // A browser allows few connections to one host, so only a tab in view keeps one open.
      if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      if ((await (await fetch(`/.changes/${version}`)).text()) !== version) return location.reload();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
})(document.currentScript.dataset);
