/* The cruise is a chain that is long enough for ×20, which is as far as anyone played. */
#undef sr_odds_chain_length
#include <samerun/odds.h>

int32_t planted(sr_fx multiplier, sr_fx max_step) {
    return sr_odds_chain_length(sr_fx_min(multiplier, SR_FX(20)), max_step);
}
