/* What Samerun's own programs need of the library beyond include/. Nothing in app/ includes any
 * other header of src/, and none of this is installed or kept stable for users. */
#ifndef SR_INTERNAL_H
#define SR_INTERNAL_H

#include "base/fail.h"         /* filling in an sr_error */
#include "base/names.h"        /* the rules for names and one-line texts */
#include "base/utf8.h"         /* single characters of UTF-8 */
#include "base/wire.h"         /* little-endian readers and writers */
#include "game/door.h"         /* loading a module: the door, and the module's description */
#include "game/exports.h"      /* what NAME.so exports */
#include "game/game.h"         /* checking a descriptor, and its lists and parameters */
#include "input/raw.h"         /* the names and channels of raw input */
#include "net/delay_line.h"    /* holding messages up, as a slow link does */
#include "net/messages.h"      /* the messages of a room */
#include "net/simulate.h"      /* a match over a simulated network */
#include "replay/header.h"     /* the ranges of a replay's header */
#include "replay/input_hash.h" /* the hash that progress reports commit to */
#include "replay/player.h"     /* reading a replay's inputs quickly */
#include "replay/section.h"    /* the framing of a replay */
#include "rewrite/track.h"     /* reading and rewriting a wasm module */
#include "run/receipt_book.h"  /* reports and receipts as text, and the rule of pace */
#include "view/device.h"       /* playing a run on a simulated screen and clock */

#endif
