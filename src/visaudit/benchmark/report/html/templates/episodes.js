// The list of episodes. Text only ever enters the page through textContent.
const PAGE = 25;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("listing").textContent);
const words = (name) => name.replaceAll("_", " ");
const episodes = data.rows.map(([instance, run, outcome, mended, turns]) => {
  const [id, source, type, library, flaws] = data.instances[instance];
  const [agent, setting, repeat] = data.runs[run];
  const [label, tone] = data.outcomes[outcome];
  return { id, source, type, library, flaws, run, agent, setting, repeat, label, tone, mended, turns };
});
// Each filter's first choice, and the values that an episode has for it.
const FILTERS = {
  agent: ["All agents", (e) => [e.agent]],
  setting: ["All settings", (e) => [e.setting]],
  outcome: ["All outcomes", (e) => [e.label]],
  flaw: ["All flaws", (e) => e.flaws, words],
  count: ["Any number of flaws", (e) => [String(e.flaws.length)]],
  type: ["All chart types", (e) => [e.type], words],
  library: ["All libraries", (e) => [e.library]],
};
const form = byId("filters"), viewer = byId("viewer");
let shown = episodes, start = 0, current = 0;

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function cell(...parts) {
  const td = element("td");
  td.append(...parts);
  return td;
}

const address = (e) => `${data.files}/episodes/${e.run}/${encodeURIComponent(e.id)}.html`;

function row(e, index) {
  const link = Object.assign(element("a", e.id), { href: address(e) });
  const flaws = e.flaws.map((flaw, place) => {
    if (e.tone === "none") return element("span", words(flaw), "flaw");
    const mended = (e.mended >> place) & 1;
    return element("span", words(flaw), mended ? "flaw mended" : "flaw missed");
  });
  const tr = element("tr");
  tr.append(
    cell(link),
    cell(words(e.source), element("small", `${words(e.type)}, ${e.library}`)),
    cell(...(flaws.length ? flaws : [element("span", "none")])),
    cell(e.agent, element("small", e.setting + (e.repeat ? `, repeat ${e.repeat}` : ""))),
    cell(element("span", e.label, `tag ${e.tone}`)),
    cell(e.turns),
  );
  tr.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    view(index);
  };
  return tr;
}

function list(from) {
  start = from;
  const some = shown.slice(start, start + PAGE), count = (n) => n.toLocaleString("en-GB");
  byId("rows").replaceChildren(...some.map((e, n) => row(e, start + n)));
  byId("count").textContent = some.length
    ? `${count(start + 1)} to ${count(start + some.length)} of ${count(shown.length)}`
    : "No episode passes these filters.";
  byId("earlier").disabled = start === 0;
  byId("later").disabled = start + PAGE >= shown.length;
}

function filter() {
  const search = words(form.elements.search.value.trim().toLowerCase());
  shown = episodes.filter((e) => !search || words(`${e.id} ${e.source}`).toLowerCase().includes(search));
  for (const [name, [, values]] of Object.entries(FILTERS)) {
    const wanted = form.elements[name].value;
    if (wanted) shown = shown.filter((e) => values(e).includes(wanted));
  }
  list(0);
}

function view(index) {
  if (!shown[index]) return;
  current = index;
  // A new frame, as changing its address would fill the browser's history.
  const frame = Object.assign(element("iframe"), { title: "Episode", src: address(shown[index]) });
  viewer.querySelector("iframe").replaceWith(frame);
  byId("alone").href = frame.src;
  byId("place").textContent = `Episode ${index + 1} of ${shown.length}`;
  if (!viewer.open) viewer.showModal();
}

for (const [name, [all, values, label = String]] of Object.entries(FILTERS)) {
  const select = Object.assign(element("select"), { name, ariaLabel: all });
  const choices = [...new Set(episodes.flatMap(values))].sort();
  select.append(new Option(all, ""), ...choices.map((value) => new Option(label(value), value)));
  select.hidden = choices.length < 2;
  form.lastElementChild.before(select);
}
for (const link of document.querySelectorAll("a[data-agent]")) {
  link.onclick = () => {
    form.reset();
    for (const [name, value] of Object.entries(link.dataset)) form.elements[name].value = value;
    filter();
  };
}
form.oninput = filter;
form.onreset = () => setTimeout(filter);
form.onsubmit = (event) => event.preventDefault();
byId("earlier").onclick = () => list(start - PAGE);
byId("later").onclick = () => list(start + PAGE);
byId("previous").onclick = () => view(current - 1);
byId("next").onclick = () => view(current + 1);
byId("close").onclick = () => viewer.close();
viewer.onclick = (event) => event.target === viewer && viewer.close();
viewer.onkeydown = (event) => view(current + { ArrowLeft: -1, ArrowRight: 1 }[event.key]);
filter();
