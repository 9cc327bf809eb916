/* Every round that gets a quarter of the way to the cap is let go all the way, so never cashing out
 * wins. */
#undef sr_odds_draw
#include <samerun/odds.h>

sr_fx planted(sr_odds odds, sr_rng *rng) {
    sr_fx crash_point = sr_odds_draw(odds, rng);
    return crash_point >= odds.cap / 4 ? odds.cap : crash_point;
}
