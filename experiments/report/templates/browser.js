// The episode browser. Text enters the page only through `make`, as text nodes, and so is never read as markup.

const PER_PAGE = 50;
const MOST_OTHERS = 60;
const FILTERS = ["outcome", "arm", "kind", "flag", "query"];

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function unpack(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const { arms, tasks, episodes, perPack } = await unpack("index");
episodes.forEach((episode, id) => Object.assign(episode, { id, task: tasks[episode.task], arm: arms[episode.arm] }));
tasks.forEach((task) => (task.text = `${task.id}\n${task.api ?? ""}\n${task.old ?? ""}`.toLowerCase()));

let matches = [];
let page = 0;
let chosen = null;
let unpacked = {};

function transcriptOf(episode) {
  const id = `pack-${Math.floor(episode.id / perPack)}`;
  if (unpacked.id !== id) unpacked = { id, transcripts: unpack(id) };
  return unpacked.transcripts.then((transcripts) => transcripts[episode.id % perPack]);
}

const label = (outcome, text = outcome) => make("span", { class: "label", "data-outcome": outcome }, text);
const armOf = ({ arm, sample }) => (arm.samples > 1 ? `${arm.name}, sample ${sample}` : arm.name);
const folded = (title, ...content) => make("details", {}, make("summary", {}, title), ...content);
const code = (text) => make("pre", {}, text);
const withCode = (text) => text.split(/`([^`\n]+)`/).map((piece, place) => (place % 2 ? make("code", {}, piece) : piece));

function link(episode, ...content) {
  const button = make("button", { "data-episode": episode.id, title: episode.outcome }, ...content);
  button.addEventListener("click", () => choose(episode));
  return button;
}

function filter(wanted) {
  const [outcome, arm, kind, flag, query] = FILTERS.map((id) => byId(id).value);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isFailure = (each) => each.outcome !== "Pass" && each.outcome !== "error";
  matches = episodes.filter(
    (each) =>
      (!outcome || (outcome === "failed" ? isFailure(each) : each.outcome === outcome)) &&
      (!arm || each.arm.name === arm) &&
      (!kind || each.task.group === kind || each.task.difficulty === kind) &&
      (!flag || each.flags.includes(flag)) &&
      words.every((word) => each.task.text.includes(word) || each.text.includes(word)),
  );
  goTo(Math.max(0, matches.indexOf(wanted)), Boolean(wanted));
}

// Show the page of the list that holds the match at `place`, and that episode.
function goTo(place, remember = true) {
  page = Math.floor(place / PER_PAGE);
  const start = page * PER_PAGE;
  const shown = matches.slice(start, start + PER_PAGE);
  byId("count").textContent = shown.length
    ? `${number(start + 1)} to ${number(start + shown.length)} of ${number(matches.length)}`
    : "No episodes";
  byId("previous").disabled = page === 0;
  byId("next").disabled = start + PER_PAGE >= matches.length;
  byId("list").replaceChildren(
    ...shown.map((each) => link(each, make("span", {}, each.task.id), make("small", {}, armOf(each)), label(each.outcome))),
  );
  const top = byId("list").children[place - start]?.offsetTop ?? 0;
  byId("list").scrollTop = top - byId("list").clientHeight / 2;
  choose(matches[place], remember);
}

async function choose(episode, remember = true) {
  chosen = episode;
  for (const button of byId("list").children) {
    button.setAttribute("aria-current", Number(button.dataset.episode) === episode?.id);
  }
  const transcript = episode && (await transcriptOf(episode));
  if (chosen !== episode) return;
  const pane = byId("episode");
  pane.replaceChildren(episode ? describe(episode, transcript) : make("p", { class: "note" }, "No episode matches."));
  pane.dataset.episode = episode?.id ?? "";
  pane.scrollTop = 0;
  if (episode && remember) history.replaceState(null, "", `#episode-${episode.id}`);
}

function describe(episode, { prompt, evidence, answer, turns, replies, parts, hits, tokens }) {
  const { task } = episode;
  const facts = [armOf(episode), task.api, task.change, task.difficulty, task.group, tokens && `${number(tokens)} tokens`];
  const had = Object.entries(parts).map(([part, size]) => `${part} (${number(size)} tokens)`);
  const others = episodes.filter((each) => each.task === task && each !== episode);
  others.sort((one, other) => one.sample - other.sample);
  const scenarios = task.scenarios.map(({ given, observe }) => code([given.trim(), observe ?? task.observe].join("\n").trim()));
  return make(
    "div",
    {},
    make("h3", {}, task.id),
    make("small", {}, [...facts, ...episode.flags].filter(Boolean).join(" · ")),
    make("p", { class: "evidence" }, label(episode.outcome), evidence),
    make("h4", {}, "Task"),
    make("p", {}, withCode(task.description.trim())),
    task.context && code(task.context),
    Object.entries(task.shown).flatMap(([title, text]) => [make("h4", {}, title), code(text)]),
    make(
      "div",
      { class: "beside" },
      make("div", { id: "answer" }, make("h4", {}, "Answer"), answer ? code(answer) : make("small", {}, "No code was submitted.")),
      make("div", { id: "reference" }, make("h4", {}, "Reference"), code(task.reference)),
    ),
    folded("The prompt", code(prompt)),
    hits.length && folded("The knowledge shown", make("p", {}, `Of the target: ${had.join(", ") || "nothing"}.`), code(hits.join("\n"))),
    replies.length && folded("The model's own words", ...replies.map(code)),
    scenarios.length && folded("The hidden scenarios", ...scenarios),
    Object.entries(task.hidden).map(([title, text]) => folded(title, code(text))),
    turns.length && make("h4", {}, "Turns"),
    turns.map(describeTurn),
    others.length && make("h4", {}, "Other episodes of this task"),
    make("div", { class: "others" }, others.slice(0, MOST_OTHERS).map((each) => link(each, label(each.outcome, armOf(each))))),
    others.length > MOST_OTHERS && make("small", {}, "Search for the task's id to see the rest."),
  );
}

function describeTurn(turn, index) {
  const [[, main], ...options] = Object.entries(turn.arguments);
  return make(
    "div",
    { class: "turn" },
    make(
      "div",
      {},
      make("strong", {}, `${index + 1}. ${turn.tool ?? "not a tool call"}`),
      options.map(([name, value]) => make("small", {}, `${name} = ${value}`)),
      turn.error && make("span", { class: "mistake" }, turn.error),
      turn.label && label(turn.label),
    ),
    code(main),
    make("pre", { class: "observation" }, turn.observation),
    turn.evidence && make("small", {}, turn.evidence),
  );
}

function offer(id, values) {
  byId(id).append(...[...new Set(values)].map((value) => make("option", { value }, value)));
}

function setFilters(values) {
  for (const id of FILTERS) byId(id).value = values[id] ?? "";
}

function showGroup(group) {
  for (const part of document.querySelectorAll(".group")) part.hidden = part.dataset.group !== group;
  for (const button of document.querySelectorAll(".groups button")) {
    button.setAttribute("aria-pressed", button.dataset.group === group);
  }
}

function followAddress() {
  const episode = episodes[location.hash.match(/^#episode-(\d+)$/)?.[1]];
  if (!episode) return false;
  setFilters({});
  filter(episode);
  byId("episodes").scrollIntoView();
  return true;
}

offer("arm", arms.map((arm) => arm.name));
offer("kind", [...tasks.map((task) => task.group), ...tasks.map((task) => task.difficulty)].filter(Boolean));
offer("flag", episodes.flatMap((episode) => episode.flags).sort());
for (const id of FILTERS) byId(id).addEventListener(id === "query" ? "input" : "change", () => filter());
byId("previous").addEventListener("click", () => goTo((page - 1) * PER_PAGE));
byId("next").addEventListener("click", () => goTo((page + 1) * PER_PAGE));
byId("list").addEventListener("keydown", (event) => {
  const place = matches.indexOf(episodes[event.target.dataset.episode]) + { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!matches[place]) return;
  event.preventDefault();
  goTo(place);
  byId("list").children[place % PER_PAGE].focus();
});
for (const button of document.querySelectorAll(".groups button")) {
  button.addEventListener("click", () => showGroup(button.dataset.group));
}
for (const count of document.querySelectorAll("a[data-outcome]")) {
  count.addEventListener("click", () => {
    setFilters({ ...count.dataset, kind: count.closest(".group").dataset.group });
    filter();
  });
}
addEventListener("hashchange", followAddress);
if (!followAddress()) filter();
