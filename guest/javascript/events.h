/* Raw input as JSON, for the shim. It is compiled into the engine and into browser.wasm, so that
 * both sides read a tick's inputs with the same code. */
#ifndef SR_JAVASCRIPT_EVENTS_H
#define SR_JAVASCRIPT_EVENTS_H

#include <samerun/base.h>

/* Forgets what is held, for a new run. */
void events_reset(void);

/* The events of a step request: for each, the members of sr_raw_event in their order. It is empty
 * if there are none, and lasts until the next call. */
const char *events_of_step(const uint8_t *request, size_t size, uint32_t rate);

/* {"inputs": [[name, steps], …], "buttons": [name, …]}, with the buttons by their number. */
const char *events_describe(void);

#endif
