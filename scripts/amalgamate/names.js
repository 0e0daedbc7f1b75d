// Finds the names that a C file declares at file scope, and renames them. It reads tokens, not
// grammar, which is enough for Burgh's own style: where it is wrong, the result does not compile.

/**
 * @typedef {object} Token
 * @property {string} text
 * @property {number} offset
 * @property {number} directive Which preprocessor line it is in, from 1, or 0 for none.
 */

/** @typedef {Map<string, Set<number>>} Verbatim For each macro, the arguments that it spells out. */

const TOKEN =
  /\/\*[^]*?\*\/|\\\n|\n|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d[\w.]*|\w+|->|##|\.\.\.|\S/g;
const OPENERS = ["(", "[", "{"];
const CLOSERS = [")", "]", "}"];

/** @param {string | undefined} text */
const isName = (text) => /^[A-Za-z_]/.test(text ?? "");

/** @param {string} source */
function tokenise(source) {
  /** @type {Token[]} */
  const tokens = [];
  let directives = 0;
  let directive = 0;
  for (const { 0: text, index: offset } of source.matchAll(TOKEN)) {
    if (text === "\n") {
      directive = 0;
    } else if (!text.startsWith("/*") && text !== "\\\n") {
      if (text === "#" && directive === 0) {
        directive = ++directives;
      }
      tokens.push({ text, offset, directive });
    }
  }
  return tokens;
}

/**
 * The place of the bracket that closes the one at `start`.
 * @param {Token[]} tokens
 * @param {number} start
 */
function closing(tokens, start) {
  let depth = 0;
  for (let place = start; place < tokens.length; place++) {
    depth += Number(OPENERS.includes(tokens[place].text));
    depth -= Number(CLOSERS.includes(tokens[place].text));
    if (depth === 0) {
      return place;
    }
  }
  return tokens.length;
}

/**
 * The first token of each item in the comma-separated list that opens at `start`.
 * @param {Token[]} tokens
 * @param {number} start
 */
function listItems(tokens, start) {
  const end = closing(tokens, start);
  const items = [tokens[start + 1]];
  for (let place = start + 1; place < end; place++) {
    if (OPENERS.includes(tokens[place].text)) {
      place = closing(tokens, place);
    } else if (tokens[place].text === ",") {
      items.push(tokens[place + 1]);
    }
  }
  return items;
}

/**
 * Whether the token at `place` is what a declaration names, going by what surrounds it.
 * @param {Token[]} tokens
 * @param {number} place
 */
function isDeclarator(tokens, place) {
  const next = tokens[place + 1]?.text;
  const isPointerToFunction = tokens[place - 2]?.text === "(" && tokens[place - 1].text === "*";
  const opensPointer = next === "(" && tokens[place + 2]?.text === "*";
  const isMacroOrAttribute = next === "(" && /^[A-Z_]/.test(tokens[place].text);
  return (
    isName(tokens[place].text) &&
    !isMacroOrAttribute &&
    (isPointerToFunction || (!opensPointer && [";", ",", "[", "=", "("].includes(next)))
  );
}

/**
 * The static functions and variables, types, tags and enumerators of a file.
 * @param {string} source
 */
export function localNames(source) {
  const tokens = tokenise(source).filter((token) => token.directive === 0);
  /** @type {Set<string>} */
  const names = new Set();
  let isLocal = false;
  let inValue = false;
  for (let place = 0; place < tokens.length; place++) {
    const { text } = tokens[place];
    const before = tokens[place - 1]?.text;
    if (/^BURGH_(AVX2|NEON|SIMD128|KEYS)_(UNARY|BINARY|WRAPPING)$/.test(text)) {
      /* A row of a back end's table defines a function, whose name follows any type. */
      names.add(tokens[place + (text.endsWith("WRAPPING") ? 2 : 4)].text);
    } else if (["static", "typedef", "BURGH_INLINE"].includes(text)) {
      isLocal = true;
    } else if (text === "=" || text === ",") {
      inValue = text === "=";
    } else if (text === ";") {
      isLocal = inValue = false;
    } else if (text === "{") {
      const keyword = [before, tokens[place - 2]?.text].find((word) =>
        ["struct", "union", "enum"].includes(word),
      );
      if (keyword !== undefined && keyword !== before) {
        names.add(before);
      }
      if (keyword === "enum") {
        listItems(tokens, place).forEach((item) => isName(item.text) && names.add(item.text));
      }
      isLocal &&= inValue || before !== ")";
      place = closing(tokens, place);
    } else if (text === "[" || (text === "(" && (inValue || tokens[place + 1].text !== "*"))) {
      place = closing(tokens, place);
    } else if (isLocal && !inValue && isDeclarator(tokens, place)) {
      names.add(text);
    }
  }
  return names;
}

/**
 * The first tokens of the arguments that are pasted, quoted or used as members by their macros.
 * @param {Token[]} tokens
 * @param {Verbatim} verbatim
 */
function verbatimTokens(tokens, verbatim) {
  return tokens.flatMap(({ text }, place) =>
    verbatim.has(text) && tokens[place + 1]?.text === "("
      ? listItems(tokens, place + 1).filter((_, argument) => verbatim.get(text)?.has(argument))
      : [],
  );
}

/**
 * Adds a file's macros to those that it can already see.
 * @param {string} source
 * @param {Verbatim} known
 * @returns {Verbatim}
 */
export function withMacros(source, known) {
  const verbatim = new Map(known);
  for (const [, name, list, text] of source.matchAll(/^#define (\w+)\((.*?)\)((?:\\\n|.)*)/gm)) {
    const body = tokenise(text);
    const spelt = body.filter(
      (_, place) =>
        ["#", "##", ".", "->"].includes(body[place - 1]?.text) || body[place + 1]?.text === "##",
    );
    const words = [...spelt, ...verbatimTokens(body, verbatim)].map((token) => token.text);
    const parameters = list.split(",").map((parameter) => parameter.trim());
    verbatim.set(
      name,
      new Set([...parameters.keys()].filter((at) => words.includes(parameters[at]))),
    );
  }
  return verbatim;
}

/**
 * Adds a suffix to every use of these names, but not to members that are spelt the same.
 * @param {string} source
 * @param {Set<string>} names
 * @param {string} suffix
 * @param {Verbatim} verbatim
 */
export function rename(source, names, suffix, verbatim) {
  const tokens = tokenise(source);
  const kept = new Set(verbatimTokens(tokens, verbatim));
  tokens.forEach((token, place) => {
    const before = [tokens[place - 1]?.text, tokens[place - 2]?.text];
    if (before[0] === "." || before[0] === "->") {
      kept.add(token);
    } else if (token.text === "include" && before[0] === "#") {
      tokens
        .filter((other) => other.directive === token.directive)
        .forEach((part) => kept.add(part));
    } else if (token.text === "{" && before.some((word) => word === "struct" || word === "union")) {
      for (let member = closing(tokens, place); member > place; member--) {
        if (isDeclarator(tokens, member)) {
          kept.add(tokens[member]);
        }
      }
    }
  });
  let renamed = "";
  let copied = 0;
  for (const token of tokens.filter((found) => names.has(found.text) && !kept.has(found))) {
    const end = token.offset + token.text.length;
    renamed += source.slice(copied, end) + suffix;
    copied = end;
  }
  return renamed + source.slice(copied);
}
