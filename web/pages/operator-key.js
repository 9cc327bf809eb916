// The operator's key. It is kept for one tab, and goes when that closes.
import { Service } from '../src/service.js';
import { Shelf } from '../src/shelf.js';
import { serviceOf } from './site.js';

const shelf = new Shelf('operator', 'sessionStorage');

/** @param {string} [key] none signs out */
export const keepOperatorKey = (key) => (key ? shelf.set('key', key) : shelf.remove('key'));

/**
 * The service as the operator sees it, if they have signed in.
 * @param {import('./site.js').Site} site
 */
export function operatorService(site) {
  const key = shelf.get('key');
  return key ? new Service(serviceOf(site).address, key) : undefined;
}
