// Sets <html data-theme> before the first paint. It is a classic script, because modules run too late.
// Dispatch a "theme" event on the window, with the choice as its detail, to change it.
{
  const STORAGE_KEY = "gridlink.theme";
  const root = document.documentElement;
  const contrast = matchMedia("(prefers-contrast: more)");
  const dark = matchMedia("(prefers-color-scheme: dark)");

  const apply = () => {
    const choice = root.dataset.themeChoice;
    const automatic = contrast.matches ? "contrast" : dark.matches ? "dark" : "light";
    root.dataset.theme = choice === "auto" ? automatic : choice;
  };

  root.dataset.themeChoice = "auto";
  try {
    root.dataset.themeChoice = localStorage.getItem(STORAGE_KEY) ?? "auto";
  } catch {
    // Storage is switched off.
  }
  apply();
  contrast.addListener(apply);
  dark.addListener(apply);
  addEventListener("theme", (event) => {
    root.dataset.themeChoice = event.detail;
    apply();
    try {
      localStorage.setItem(STORAGE_KEY, event.detail);
    } catch {
      // The choice lasts for this visit.
    }
  });
}
