#include "base/cpu.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#include <cpuid.h>

enum {
    AVX_STATE = 0x06,
    AVX512_STATE = 0xE6
};

/* Some toolchains, such as zig's for Windows, cannot link __builtin_cpu_supports. */
static sr_cpu_level ask_cpu(void) {
    unsigned eax, ebx, ecx, edx, saved;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) ||
        !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) {
        return SR_CPU_PLAIN;
    }
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if ((saved & AVX512_STATE) == AVX512_STATE && (ebx & bit_AVX512F) && (ecx & bit_AVX512VBMI2)) {
        return SR_CPU_AVX512;
    }
    return (saved & AVX_STATE) == AVX_STATE && (ebx & bit_AVX2) ? SR_CPU_AVX2 : SR_CPU_PLAIN;
}

/* The answer is kept, since a virtual machine takes microseconds over each question. */
sr_cpu_level sr_cpu_find_level(void) {
    static _Atomic sr_cpu_level level;
    if (!level) {
        level = ask_cpu();
    }
    return level;
}
#else
sr_cpu_level sr_cpu_find_level(void) {
#ifdef __AVX2__
    return SR_CPU_AVX2;
#else
    return SR_CPU_PLAIN;
#endif
}
#endif
