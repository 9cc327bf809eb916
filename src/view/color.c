#include "view/list.h"

#define TRANSPARENCY_SHIFT 24
#define RGB_BITS 0xffffffu

sr_color sr_color_alpha(sr_color color, float alpha) {
    float opacity = (float)(255 - (color >> TRANSPARENCY_SHIFT)) * sr_list_unit(alpha);
    return (color & RGB_BITS) | (255 - (uint32_t)lrintf(opacity)) << TRANSPARENCY_SHIFT;
}

sr_color sr_color_mix(sr_color from, sr_color to, float amount) {
    amount = sr_list_unit(amount);
    sr_color mixed = 0;
    for (int shift = 0; shift <= TRANSPARENCY_SHIFT; shift += 8) {
        float start = (float)((from >> shift) & 0xff);
        float end = (float)((to >> shift) & 0xff);
        mixed |= (uint32_t)lrintf(start + (end - start) * amount) << shift;
    }
    return mixed;
}
