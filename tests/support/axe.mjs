// Checks a page for faults of accessibility, with axe-core.
import assert from 'node:assert/strict';
import axe from 'axe-core';

/** Fails if a Playwright page, as it is now, has a serious or critical fault. */
export async function assertAccessible(page) {
  await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ['violations'] })`);
  const faults = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`));
  assert.deepEqual(faults, []);
}
