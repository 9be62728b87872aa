// @ts-check
// Prints the tokens of a full parse by acorn, with byte offsets and the names of examples/javascript.
//
// Usage: node dump_javascript.mjs PREFIX [--check] [FILE...]   (no FILE: one path a line on stdin)
//
// PREFIX is where npm installed acorn. A file is parsed as a script or, failing that, as a module.
// --check is accepted for probes.py, and changes nothing.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

/** @typedef {{ name: string, start: number, end: number, hidden: boolean }} Token */

const [prefix, ...rest] = process.argv.slice(2);
/** @type {typeof import("acorn")} */
const acorn = createRequire(resolve(prefix, "index.js"))("acorn");

/** @type {Record<string, string>} */
const BY_LABEL = {
  name: "NAME", privateId: "PRIVATE_NAME", num: "NUMBER", string: "STRING", regexp: "REGEX",
  template: "TEMPLATE_TEXT", invalidTemplate: "TEMPLATE_TEXT",
};

/** @type {Record<string, string>} The operators that also have a form with `=`. */
const ASSIGNABLE = {
  "+": "PLUS", "-": "MINUS", "*": "STAR", "/": "SLASH", "%": "PERCENT", "**": "POWER",
  "<<": "SHL", ">>": "SHR", ">>>": "USHR", "&": "BIT_AND", "|": "BIT_OR", "^": "BIT_XOR",
  "&&": "AND", "||": "OR", "??": "COALESCE",
};

/** @type {Record<string, string>} */
const BY_TEXT = {
  ...ASSIGNABLE,
  ...Object.fromEntries(Object.entries(ASSIGNABLE).map(([text, name]) => [`${text}=`, `${name}_ASSIGN`])),
  "(": "LPAR", ")": "RPAR", "[": "LSQB", "]": "RSQB", "{": "LBRACE", "}": "RBRACE",
  "`": "BACKQUOTE", "${": "DOLLAR_LBRACE", ",": "COMMA", ";": "SEMI", ":": "COLON", ".": "DOT",
  "...": "ELLIPSIS", "?": "QUESTION", "?.": "QUESTION_DOT", "=>": "ARROW", "=": "ASSIGN",
  "!": "NOT", "~": "TILDE", "++": "INCREMENT", "--": "DECREMENT",
  "==": "EQUAL", "!=": "NOT_EQUAL", "===": "STRICT_EQUAL", "!==": "STRICT_NOT_EQUAL",
  "<": "LESS", "<=": "LESS_EQUAL", ">": "GREATER", ">=": "GREATER_EQUAL",
};

/**
 * The tokens and comments in order, with offsets in UTF-16 units. Throws if acorn rejects the text.
 * @param {string} text
 * @param {"script" | "module"} sourceType
 * @returns {Token[]}
 */
function parse(text, sourceType) {
  /** @type {Token[]} */
  const tokens = [];
  acorn.parse(text, {
    ecmaVersion: 2023,
    sourceType,
    // CommonJS wraps a file in a function.
    allowReturnOutsideFunction: true,
    onToken({ type, start, end }) {
      if (type.label === "eof") return;
      const name = type.keyword?.toUpperCase() ?? BY_LABEL[type.label] ?? BY_TEXT[text.slice(start, end)];
      tokens.push({ name, start, end, hidden: false });
    },
    onComment(_isBlock, _body, start, end) {
      tokens.push({ name: text[start] === "#" ? "HASHBANG" : "COMMENT", start, end, hidden: true });
    },
  });
  return tokens.sort((left, right) => left.start - right.start);
}

/**
 * @param {string} text
 * @param {Token[]} tokens
 * @returns {string}
 */
function format(text, tokens) {
  let units = 0;
  let bytes = 0;
  /** @type {(offset: number) => number} */
  const advanceTo = (offset) => {
    bytes += Buffer.byteLength(text.slice(units, offset));
    units = offset;
    return bytes;
  };
  /** @type {(token: Token) => string} */
  const line = ({ name, start, end, hidden }) =>
    `${name}\t${advanceTo(start)}\t${advanceTo(end)}${hidden ? "\thidden" : ""}\n`;
  return tokens.map(line).join("");
}

/**
 * @param {string} text
 * @returns {string}
 */
function dump(text) {
  const messages = [];
  for (const sourceType of /** @type {const} */ (["script", "module"])) {
    try {
      return format(text, parse(text, sourceType));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      messages.push(`as a ${sourceType}: ${error.message.replace(/\s/g, " ")}`);
    }
  }
  return `! ${messages.join("; ")}\n...\n`;
}

const named = rest.filter((argument) => argument !== "--check");
for (const path of named.length ? named : readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  process.stdout.write(`# ${path}\n${dump(readFileSync(path, "utf8"))}`);
}
