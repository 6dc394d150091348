export const REPORT_STYLE = `
:root { color-scheme: light dark; --page: #fbfbfc; --card: #fff; --ink: #16171d; --muted: #62646f; --line: #e6e6eb;
  --sunken: #f4f4f6; --pass: #157347; --mixed: #8a5a00; --fail: #c0262d; --accent: #4a4fd8 }
@media (prefers-color-scheme: dark) { :root { --page: #0e0f13; --card: #16171d; --ink: #ececf1; --muted: #9b9daa;
  --line: #282a33; --sunken: #1e2027; --pass: #5fd39a; --mixed: #f0c060; --fail: #ff8f8f; --accent: #9aa0ff } }
body { margin: 0; background: var(--page); color: var(--ink); font-variant-numeric: tabular-nums;
  font: 14px/1.5 system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif }
main { max-width: 90rem; margin: auto; padding: clamp(1rem, 4vw, 3rem) }
h1 { margin: 0; font-size: 1.5rem; letter-spacing: -0.02em }
h2 { margin: 1rem 0 0.25rem; font-size: 12px }
p, small, summary, .waiting { color: var(--muted) }
p { margin: 0.25rem 0 }
small { display: block; font-size: 12px; font-weight: 400 }
.grid { margin-top: 1.5rem; overflow-x: auto; border: 1px solid var(--line); border-radius: 14px; background: var(--card) }
table { width: 100%; border-collapse: collapse; table-layout: auto }
th, td { width: 20rem; min-width: 11rem; padding: 0.7rem 1rem; text-align: left; vertical-align: top; font-weight: 400; overflow-wrap: anywhere }
tbody tr { border-top: 1px solid var(--line) }
thead th { padding-block: 1.1rem; vertical-align: bottom }
strong { display: block; font-size: 1.75rem; letter-spacing: -0.02em }
progress { display: block; width: 100%; max-width: 16rem; height: 4px; margin: 0.25rem 0 0.5rem; appearance: none; border: 0; background: var(--line) }
progress::-webkit-progress-bar { background: var(--line) }
progress::-webkit-progress-value { background: var(--accent) }
progress::-moz-progress-bar { background: var(--accent) }
summary { cursor: pointer }
b { margin-right: 0.4rem; padding: 0.15rem 0.55rem; border-radius: 1rem; font-size: 12px; white-space: nowrap;
  background: color-mix(in srgb, currentColor 12%, transparent) }
.pass { color: var(--pass) } .mixed { color: var(--mixed) } .fail, .fault { color: var(--fail) }
code, pre { font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace }
pre, blockquote { max-height: 14rem; margin: 0.25rem 0 0.5rem; overflow: auto; white-space: pre-wrap }
pre { padding: 0.5rem 0.65rem; border-radius: 8px; background: var(--sunken) }
blockquote { padding-left: 0.75rem; border-left: 2px solid var(--line) }
`;
