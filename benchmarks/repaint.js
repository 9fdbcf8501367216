// Clicks an element, and returns the milliseconds until the answer has been painted.
(element) =>
  new Promise((resolve) => {
    const host = element.closest(".ef-host");
    const began = performance.now();
    new MutationObserver((_, observer) => {
      if (host.hasAttribute("data-busy")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    }).observe(host, { attributes: true, attributeFilter: ["data-busy"] });
    element.click();
  });
