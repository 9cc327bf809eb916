/* What the C# benchmark needs of C: the loop to compare with, and the thread's CPU time. */
#include "../timing.h"

#include <samerun/fx.h>

double peer_cpu_seconds(void);
void peer_multiply(const sr_fx *a, const sr_fx *b, volatile sr_fx *results, int count);

double peer_cpu_seconds(void) {
    return cpu_seconds();
}

void peer_multiply(const sr_fx *a, const sr_fx *b, volatile sr_fx *results, int count) {
    for (int i = 0; i < count; i++) {
        results[i] = sr_fx_mul(a[i], b[i]);
    }
}
