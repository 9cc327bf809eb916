import { test } from 'node:test';

import { scratchDb } from '../support/server.mjs';
import { killUnderLoad } from './durability.mjs';
import { startPostgres } from './service.mjs';

test('SQLite: 50 kills lose no acknowledged run', (t) =>
  killUnderLoad(t, scratchDb(), { kills: 50, count: 1 }));

test('PostgreSQL: 50 kills and a restart of the database lose no acknowledged run', async (t) => {
  const postgres = startPostgres();
  t.after(() => postgres.stop());
  const crash = () => postgres.ask('crash');
  await killUnderLoad(t, await postgres.ask('new'), { kills: 50, count: 2, crash });
});
