/* The C library for wasm has no setjmp. Samerun's saves and restores the program's call stack. */
#ifndef SR_POSIX_SETJMP_H
#define SR_POSIX_SETJMP_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sr_jump {
    unsigned long id;
} jmp_buf[1], sigjmp_buf[1];

__attribute__((returns_twice)) int sr_setjmp(jmp_buf place);
__attribute__((noreturn)) void sr_longjmp(jmp_buf place, int value);

#define setjmp sr_setjmp
#define _setjmp sr_setjmp
#define sigsetjmp(place, saves_mask) sr_setjmp(place)
#define longjmp sr_longjmp
#define _longjmp sr_longjmp
#define siglongjmp sr_longjmp

#ifdef __cplusplus
}
#endif

#endif
