/** The colours that the app would give, for a file that stands alone. */
export const FILE_STYLE = `
:root { color-scheme: light dark; --darkness: 0%; --color-canvas: #fcfcfd; --color-surface: #fff; --color-sunken: #f5f5f7;
  --color-line: #e6e7eb; --color-line-strong: #d0d2d9; --color-ink: #17181c; --color-muted: #636774; --color-accent: #4a4fd8; --color-warn: #8a5200 }
@media screen and (prefers-color-scheme: dark) {
  :root { --darkness: 100%; --color-canvas: #0c0d10; --color-surface: #15161b; --color-sunken: #101115; --color-line: #26282f;
    --color-line-strong: #3b3e48; --color-ink: #ededf0; --color-muted: #9296a3; --color-accent: #9ba1ff; --color-warn: #f0b95a } }
body { max-width: 48rem; margin: 0 auto; padding: 3rem 1rem; background: var(--color-canvas); color: var(--color-ink);
  font-family: -apple-system, "Segoe UI", Roboto, Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif }
@page { margin: 16mm 12mm }
@media print { body { padding: 0; background: none; print-color-adjust: exact } }`;

/** Plain CSS, as the page and the file share it. */
export const REPORT_STYLE = `
.report { container-type: inline-size; font-size: 0.9375rem; line-height: 1.7; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
.report * { margin: 0; box-sizing: border-box }
.report > * + * { margin-top: 1.75rem }
.report header h1 { font-size: 1.875rem; font-weight: 650; line-height: 1.2; letter-spacing: -0.02em }
.report h2, .report-text :is(h1, h3, h4) { font-size: 1rem; font-weight: 600 }
.report-small { color: var(--color-muted); font-size: 0.8125rem; font-weight: 400 }
.report header p { display: flex; flex-wrap: wrap; gap: 0 1rem; margin-top: 0.5rem }
.report-notes { padding: 0.75rem 1rem; border-radius: 0.75rem; background: var(--color-sunken); font-size: 0.8125rem; list-style: none }
.report-notes li + li { margin-top: 0.25rem }
.report-notes[role=alert], .report-sample, .report-dated, .report [data-figure=missing] {
  background: color-mix(in srgb, var(--color-warn) 10%, transparent); color: var(--color-warn) }
.report-notes[role=alert] { white-space: pre-wrap }
.report-sample, .report-dated { padding: 0 0.5rem; border-radius: 1rem; font-size: 0.75rem; font-weight: 500; white-space: nowrap }
.report-text { font-size: 1.0625rem }
.report-text > * + *, .report-text + p { margin-top: 0.75rem }
.report-text :is(ul, ol) { padding-left: 1.4em; list-style: revert }
.report-text blockquote { padding-left: 0.875rem; border-left: 2px solid var(--color-line-strong); font-size: 0.875rem }
.report-text table { display: block; overflow-x: auto }
.report [data-figure] { text-decoration: underline dotted var(--color-muted) 1px; text-underline-offset: 4px }
.report [data-dated], .report-text blockquote { color: var(--color-muted) }
.report-before { margin-left: 0.35em; color: var(--color-muted); font-size: 0.75rem; font-weight: 400; white-space: nowrap }
.report-text .report-before::before { content: "(" }
.report-text .report-before::after { content: ")" }
.report :is(td, dd) > .report-before { display: block; margin: 0; line-height: 1.3 }
.report-figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: 0.75rem }
.report-figures > div, .report figure { padding: 1rem 1.125rem; border: 1px solid var(--color-line); border-radius: 1rem; background: var(--color-surface); break-inside: avoid }
.report-figures dd { font-size: 1.625rem; font-weight: 650; line-height: 1.35; letter-spacing: -0.02em }
.report svg { display: block; width: 100%; overflow: visible }
.report svg + svg { display: none }
@container (width < 32rem) { .report svg { display: none } .report svg + svg { display: block } }
.report section > * + * { margin-top: 0.5rem }
.report-table { overflow-x: auto }
.report table { width: 100%; border-collapse: collapse; font-size: 0.875rem; line-height: 1.5; overflow-wrap: normal }
.report :is(th, td) { padding: 0.5rem 0.75rem; border-bottom: 1px solid var(--color-line); text-align: left; vertical-align: top }
.report th { border-color: var(--color-line-strong); color: var(--color-muted); font-size: 0.75rem; font-weight: 500 }
.report :is(th, td):first-child { padding-left: 0 }
.report :is(th, td):last-child { padding-right: 0 }
.report :is([data-amount], [align=right]) { text-align: right; white-space: nowrap }
.report tr { break-inside: avoid }
.report summary { width: fit-content; cursor: pointer }
.report-steps { padding-left: 1.4em; list-style: decimal; font-size: 0.875rem }
.report-steps li { margin-top: 0.875rem }
.report pre { margin-top: 0.25rem; padding: 0.625rem 0.875rem; border-radius: 0.75rem; background: var(--color-sunken); font: 0.75rem/1.6 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
@media print { .report details:not([open]) { display: none } .report-table { overflow: visible } .report table { font-size: 0.75rem; overflow-wrap: anywhere } .report h2 { break-after: avoid } }`;
