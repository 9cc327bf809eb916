/* Any text that parses must agree with strtod, and survive being printed and parsed again. */
#include <samerun/fx.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    sr_fx x = 0;
    if (sr_fx_parse(text, &x)) {
        char printed[SR_FX_TEXT_SIZE];
        sr_fx again = 0;
        sr_fx_format(x, printed);
        double expected = strtod(text, NULL);
        bool is_near = fabs(sr_fx_to_double(x) - expected) <= 0x1p-32 + fabs(expected) * 0x1p-51;
        if (!is_near || !sr_fx_parse(printed, &again) || again != x) {
            abort();
        }
    }
    free(text);
    return 0;
}
