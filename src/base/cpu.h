/* Which vector instructions this x86 CPU and its operating system allow. */
#ifndef SAMERUN_BASE_CPU_H
#define SAMERUN_BASE_CPU_H

typedef enum sr_cpu_level {
    SR_CPU_PLAIN = 1,
    SR_CPU_AVX2,
    /* Only on CPUs since Ice Lake and Zen 4. Earlier ones lower their clock to run it. */
    SR_CPU_AVX512
} sr_cpu_level;

sr_cpu_level sr_cpu_find_level(void);

#endif
