// Stands in for MathJax on a page with no formulas, as Voila cannot be told to load none.
window.MathJax = { Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } } };
