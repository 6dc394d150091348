export const REPORT_STYLE = `
:root { color-scheme: light dark; --page: #fbfbfc; --card: #fff; --ink: #16171d; --muted: #62646f; --line: #e6e6eb;
  --sunken: #f4f4f6; --pass: #157347; --mixed: #8a5a00; --fail: #c0262d; --accent: #4a4fd8 }
@media (prefers-color-scheme: dark) { :root { --page: #0e0f13; --card: #16171d; --ink: #ececf1; --muted: #9b9daa;
  --line: #282a33; --sunken: #1e2027; --pass: #5fd39a; --mixed: #f0c060; --fail: #ff8f8f; --accent: #9aa0ff } }
body { margin: 0; background: var(--page); color: var(--ink); font-variant-numeric: tabular-nums;
  font: 14px/1.5 system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif }
main { max-width: calc(26rem + var(--models) * 20rem); margin: auto; padding: clamp(1rem, 4vw, 3rem) }
header { display: flex; flex-wrap: wrap; gap: 0.5rem 2rem; align-items: end; justify-content: space-between }
h1 { margin: 0; font-size: 1.5rem; font-weight: 600; letter-spacing: -0.02em }
h2 { margin: 0; font-size: 14px; font-weight: 600 }
h2 small { min-height: 1.5em; font-weight: 400 }
h3 { margin: 1rem 0 0.35rem; font-size: 12px; font-weight: 600 }
p, small, summary, dt, .waiting, thead th:first-child { color: var(--muted) }
p { margin: 0.25rem 0 }
td p, small { font-size: 12px }
small { display: block }
dl, dd { margin: 0 }
.running { min-width: 14rem }
.grid { margin: 1.5rem 0 0.75rem; overflow-x: auto; border: 1px solid var(--line); border-radius: 14px; background: var(--card) }
table { width: 100%; min-width: calc(14rem + var(--models) * 13rem); border-collapse: collapse; table-layout: fixed }
th, td { padding: 0.75rem 1rem; text-align: left; vertical-align: top; font-weight: 400; overflow-wrap: anywhere }
tr > * + * { border-left: 1px solid var(--line) }
tbody tr { border-top: 1px solid var(--line) }
thead th { padding-block: 1.1rem }
thead th:first-child { width: 24%; vertical-align: bottom; font-size: 12px }
strong { margin-right: 0.25rem; color: var(--ink); font-size: 1.875rem; font-weight: 600; letter-spacing: -0.03em }
.totals { display: grid; grid-template-columns: 1fr auto; gap: 0.1rem; margin-bottom: 0.6rem; font-size: 13px; text-align: left }
.totals dd { text-align: right }
progress { display: block; width: 100%; height: 4px; margin: 0.25rem 0 0.75rem; overflow: hidden; appearance: none; border: 0; border-radius: 2px; background: var(--line) }
progress::-webkit-progress-bar { background: var(--line) }
progress::-webkit-progress-value { background: var(--accent) }
progress::-moz-progress-bar { background: var(--accent) }
td[data-outcome="fail"] { background: color-mix(in srgb, var(--fail) 4%, transparent) }
summary { display: flex; gap: 0.5rem; align-items: center; margin: -0.75rem -1rem; padding: 0.75rem 1rem; font-size: 12px; cursor: pointer }
summary::-webkit-details-marker { display: none }
summary:hover { color: var(--ink) }
summary span { flex: 1 }
summary::after { content: ''; flex: none; width: 5px; height: 5px; border: solid; border-width: 0 1.5px 1.5px 0; rotate: -45deg }
[open] > summary::after { rotate: 45deg }
b { padding: 0.15rem 0.55rem; border-radius: 1rem; font-weight: 600; white-space: nowrap; background: color-mix(in srgb, currentColor 12%, transparent) }
.pass { color: var(--pass) } .mixed { color: var(--mixed) } .fail, .fault, .unmet, .unmet dt { color: var(--fail) }
code, .call dl { font: 12px/1.5 ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'PingFang SC', 'Noto Sans CJK SC', monospace }
.call { margin-bottom: 0.4rem; overflow: hidden; border: 1px solid var(--line); border-radius: 8px; background: var(--card) }
.call > code { display: block; padding: 0.3rem 0.6rem; background: var(--sunken) }
.call dl, blockquote { max-height: 14rem; overflow: auto }
.call dl > div { display: flex; flex-wrap: wrap; gap: 0 0.6rem; padding: 0.25rem 0.6rem }
.unmet { background: color-mix(in srgb, currentColor 9%, transparent) }
.unmet::after { content: '✕'; margin-left: auto }
blockquote { margin: 0.5rem 0; padding-left: 0.65rem; border-left: 2px solid var(--line); font-size: 13px; white-space: pre-wrap }
/* On a phone, the case stays in sight while the models scroll past it. */
@media (width < 40rem) {
  table { min-width: calc(8.5rem + var(--models) * 13rem) }
  thead th:first-child { width: 7rem }
  th:first-child { position: sticky; left: 0; z-index: 1; padding-inline: 0.75rem; background: var(--card); box-shadow: 1px 0 var(--line); font-size: 13px }
}
`;
