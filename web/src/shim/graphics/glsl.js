// The attributes, uniforms and blocks that a shader declares. A driver leaves out those that are
// not used, each driver differently, so a game is told what the source says.

/** @typedef {{ name: string, type: string, size: number }} Variable */

/**
 * Works out `#if` and the sizes of arrays: whole numbers, with C's operators.
 * @param {string} text
 * @param {Map<string, string>} macros
 */
function evaluate(text, macros) {
  let expression = text.replace(/defined\s*\(\s*(\w+)\s*\)|defined\s+(\w+)/g, (_, a, b) =>
    macros.has(a ?? b) ? '1' : '0',
  );
  for (let depth = 0; depth < 8; depth++) {
    expression = expression.replace(/\b[A-Za-z_]\w*/g, (name) => macros.get(name) || '0');
  }
  try {
    return /^[\d\s()!<>=&|+*/%-]+$/.test(expression)
      ? Number(new Function(`return ${expression}`)())
      : 0;
  } catch {
    return 0;
  }
}

/** @param {string} source */
function preprocess(source) {
  const macros = new Map([
    ['GL_ES', '1'],
    ['GL_FRAGMENT_PRECISION_HIGH', '1'],
  ]);
  /** @type {{ on: boolean, taken: boolean }[]} */
  const conditions = [];
  const lines = [];
  for (const line of source.replace(/\/\*[^]*?\*\/|\/\/.*/g, '').split('\n')) {
    const [, directive, rest] = /^\s*#\s*(\w+)\s*(.*)/.exec(line) ?? [];
    const active = conditions.every(({ on }) => on);
    const last = conditions[conditions.length - 1];
    const [name, ...value] = rest?.trim().split(/\s+/) ?? [];
    if (!directive) lines.push(active ? line : '');
    else if (directive === 'define' && active) macros.set(name, value.join(' '));
    else if (directive === 'undef' && active) macros.delete(name);
    else if (directive === 'endif') conditions.pop();
    else if (directive.startsWith('if')) {
      const on =
        directive === 'if'
          ? !!evaluate(rest, macros)
          : macros.has(name) === (directive === 'ifdef');
      conditions.push({ on, taken: on });
    } else if (last && (directive === 'else' || directive === 'elif')) {
      last.on = !last.taken && (directive === 'else' || !!evaluate(rest, macros));
      last.taken ||= last.on;
    }
  }
  return { macros, code: lines.join('\n').replace(/\b(lowp|mediump|highp|flat|centroid)\b/g, '') };
}

/**
 * @param {string} source
 * @returns {{ inputs: (Variable & { location?: number })[], uniforms: Variable[], blocks: string[] }}
 */
export function readShader(source) {
  const { macros, code } = preprocess(source);
  for (const [, name, value] of code.matchAll(/\bconst\s+int\s+(\w+)\s*=([^;]+)/g))
    macros.set(name, value);
  const structs = new Map(
    [...code.matchAll(/\bstruct\s+(\w+)\s*\{([^}]*)\}/g)].map(([, name, body]) => [name, body]),
  );

  /** @type {(declaration: string, prefix?: string) => Variable[]} such as "vec2 a, b[3]" */
  const variablesOf = (declaration, prefix = '') => {
    const [, type, names = ''] = /^\s*(\w+)\s+([^]*)/.exec(declaration) ?? [];
    return [...names.matchAll(/(\w+)\s*(?:\[([^\]]*)\])?/g)].flatMap(([, own, length]) => {
      const size = length ? evaluate(length, macros) : 1;
      const members = structs.get(type)?.split(';');
      if (!members) return [{ name: `${prefix}${own}${length ? '[0]' : ''}`, type, size }];
      return Array.from(
        { length: size },
        (_, i) => `${prefix}${own}${length ? `[${i}]` : ''}.`,
      ).flatMap((path) => members.flatMap((member) => variablesOf(member, path)));
    });
  };

  const INPUT =
    /(?:^|[;}])\s*(?:layout\s*\([^)]*?(\d+)\s*\)\s*)?(?:attribute|in)\s+([^;(){]+)(?=;)/g;
  return {
    inputs: [...code.matchAll(INPUT)].flatMap(([, location, declaration]) =>
      variablesOf(declaration).map((input) => ({
        ...input,
        location: location ? Number(location) : undefined,
      })),
    ),
    uniforms: [...code.matchAll(/\buniform\s+([^;{]+);/g)].flatMap(([, text]) => variablesOf(text)),
    blocks: [...code.matchAll(/\buniform\s+(\w+)\s*\{/g)].map(([, name]) => name),
  };
}
