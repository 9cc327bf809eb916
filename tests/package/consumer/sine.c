/* The least use of the library. It is C and C++ alike. */
#include <samerun/samerun.h>

#include <stdio.h>

int main(void) {
    printf("%.6f\n", sr_fx_to_double(sr_fx_sin(SR_FX(1))));
    return 0;
}
