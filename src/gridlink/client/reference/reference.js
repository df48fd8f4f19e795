// Draws /openapi.json as a reference page, on which each call can be tried.

import { el, fill } from "../common/dom.js";
import { field } from "../common/fields.js";

const JSON_TYPE = "application/json";

function reference({ info, paths, components }) {
  const resolve = (schema) => (schema.$ref ? components.schemas[schema.$ref.split("/").pop()] : schema);
  const calls = Object.entries(paths).map(([path, { post }]) => ({ path, ...post }));
  const links = calls.map(({ operationId }) => el("a", { href: `#${operationId}` }, operationId));
  const parts = ["Rules", "Preset"].map((name) =>
    el("section", { class: "card" }, el("h2", null, name), fieldTable("Fields", components.schemas[name])),
  );
  return [
    info.description.split("\n\n").map((paragraph) => el("p", null, paragraph)),
    el("nav", { class: "chips", "aria-label": "Calls" }, links),
    calls.map((call) => callSection(call, resolve)),
    parts,
  ];
}

function callSection({ path, operationId, description, requestBody, responses }, resolve) {
  const { schema, example } = requestBody.content[JSON_TYPE];
  return el(
    "section",
    { class: "card", id: operationId },
    el("h2", null, el("code", null, `POST ${path}`)),
    el("p", null, description),
    fieldTable("Request", resolve(schema), true),
    fieldTable("Answer", resolve(responses[200].content[JSON_TYPE].schema)),
    trial(path, example),
  );
}

function fieldTable(caption, { properties, required = [] }, marksRequired = false) {
  const rows = Object.entries(properties).map(([name, schema]) => {
    const notes = [
      marksRequired && required.includes(name) && "Required.",
      schema.description,
      "default" in schema && `Default: ${JSON.stringify(schema.default)}.`,
    ];
    const cells = [typeOf(schema), notes.filter(Boolean).join(" ")].map((text) => el("td", null, text));
    return el("tr", null, el("th", { scope: "row" }, el("code", null, name)), cells);
  });
  return el("table", null, el("caption", null, caption), el("tbody", null, rows));
}

function typeOf(schema) {
  if (schema.$ref) return schema.$ref.split("/").pop();
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.maxItems === 2) return `[${typeOf(schema.items)}, ${typeOf(schema.items)}]`;
  if (schema.items) return `[${typeOf(schema.items)}, …]`;
  if (schema.type === "object") return schema.title;
  return "maximum" in schema ? `${schema.type} ≤ ${schema.maximum}` : schema.type;
}

function trial(path, example) {
  const body = el("textarea", { rows: 2, spellcheck: "false" }, JSON.stringify(example));
  const output = el("output");
  let newest = 0;
  function show(text) {
    fill(output, text).scrollIntoView({ block: output.offsetHeight > innerHeight ? "start" : "nearest" });
  }
  async function send() {
    const number = ++newest;
    show("Waiting for the answer…");
    const text = await fetch(path, {
      method: "POST",
      headers: { "content-type": JSON_TYPE },
      body: body.value,
    })
      .then(async (response) => `${response.status} ${await response.text()}`)
      .catch(() => "The server does not answer.");
    if (number === newest) show(text);
  }
  const label = field("Try it", body);
  return [label, el("button", { type: "button", class: "primary", onclick: send }, "Send"), output];
}

fetch("/openapi.json")
  .then((response) => response.json())
  .then((description) => {
    fill(document.querySelector("main"), reference(description));
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  });
