// Reads the arguments, runs a command, and reports its failure.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { SamerunError, messageOf } from '../src/error.js';
import { commands } from './commands.mjs';
import { PACKAGE } from './esbuild.mjs';

const EXIT_USAGE = 2;
const COMMON = { json: ['', 'print one JSON object'], help: ['', 'show this', 'h'] };

/** @param {string} [name] */
function helpFor(name) {
  if (!name) {
    const lines = Object.entries(commands).map(
      ([key, { summary }]) => `  ${key.padEnd(8)}${summary}`,
    );
    const rest = 'Boards and their server come with the full Samerun, for Linux.';
    return `usage: samerun COMMAND [--help]\n\n${lines.join('\n')}\n\n${rest}`;
  }
  const { operands, summary, options } = commands[name];
  const lines = Object.entries({ ...options, ...COMMON })
    .filter(([, [, help]]) => help)
    .map(([option, [value, help, letter]]) => {
      return `  ${`${letter ? `-${letter}, ` : ''}--${option} ${value}`.padEnd(22)}${help}`;
    });
  return `usage: samerun ${name} ${operands}\n\n${summary}\n\n${lines.join('\n')}`;
}

/** @param {string[]} argv */
async function main([name, ...args]) {
  if (name === '--version') {
    console.log(
      `samerun ${JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8')).version}`,
    );
    return true;
  }
  if (!Object.hasOwn(commands, name)) {
    if (name && !/^(help|--help|-h)$/.test(name)) {
      throw new SamerunError('invalid', `there is no command "${name}"\n\n${helpFor()}`);
    }
    console.log(helpFor(Object.hasOwn(commands, args[0]) ? args[0] : undefined));
    return true;
  }
  const command = commands[name];
  const options = Object.entries({ ...command.options, ...COMMON }).map(
    ([option, [value, , short]]) => [
      option,
      { type: value ? 'string' : 'boolean', ...(short && { short }) },
    ],
  );
  /** @type {{ values: any, positionals: string[] }} */
  const { values, positionals } = parseArgs({
    args,
    options: Object.fromEntries(options),
    allowPositionals: true,
  });
  if (values.help) {
    console.log(helpFor(name));
    return true;
  }
  const operands = command.operands.split(' ');
  const least = operands.filter((operand) => !operand.startsWith('[')).length;
  const most = command.operands.endsWith('...') ? Infinity : operands.length;
  if (positionals.length < least || positionals.length > most) {
    throw new SamerunError('invalid', `usage: samerun ${name} ${command.operands}`);
  }
  return command.run(positionals, values);
}

try {
  process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1;
} catch (/** @type {any} */ error) {
  // Node's own errors, for arguments and files, have a code. Any other is a fault of this program.
  const reason =
    error.reason ?? (error.code && (/^ERR_PARSE_ARGS/.test(error.code) ? 'invalid' : 'system'));
  if (!reason) throw error;
  if (process.argv.includes('--json'))
    console.log(JSON.stringify({ ok: false, reason, message: messageOf(error) }));
  else console.error(`samerun: ${messageOf(error)}`);
  process.exitCode = EXIT_USAGE;
}
