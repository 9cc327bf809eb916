#include "scenes.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

SDL_Window *window;

void check(int holds, int line) {
    if (!holds) {
        sr_program_report("failed_line", line);
    }
}

static void wait_and_spin(void) {
    SDL_Delay(500);
    sr_program_report("after_delay_ms", SDL_GetTicks());
    while (SDL_GetTicks() < 1000) {
    }
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
    }
    CHECK(!SDL_WaitEventTimeout(&event, 1000));
    sr_program_report("after_waiting_ms", SDL_GetTicks());
    sr_program_report("date", time(NULL));
}

static Uint32 count_calls(Uint32 interval, void *calls) {
    ++*(int *)calls;
    return interval;
}

static int post_later(void *semaphore) {
    SDL_Delay(250);
    SDL_SemPost(semaphore);
    return 42;
}

static void use_timers_and_threads(void) {
    int calls = 0;
    int answer = 0;
    SDL_AddTimer(100, count_calls, &calls);
    SDL_sem *semaphore = SDL_CreateSemaphore(0);
    SDL_Thread *thread = SDL_CreateThread(post_later, "later", semaphore);
    SDL_SemWait(semaphore);
    sr_program_report("woken_ms", SDL_GetTicks());
    SDL_WaitThread(thread, &answer);
    SDL_Delay(800);
    sr_program_report("answer", answer);
    sr_program_report("calls", calls);
}

static Uint32 raise_flag(Uint32 interval, void *flag) {
    (void)interval;
    *(volatile int *)flag = 1;
    return 0;
}

static void spin_without_calls(void) {
    static volatile int flag;
    SDL_AddTimer(300, raise_flag, (void *)&flag);
    while (!flag) {
    }
    sr_program_report("flag_ms", SDL_GetTicks());
    SDL_AddTimer(20, add_to_count, NULL);
    while (get_count() < 5) {
    }
    sr_program_report("count_ms", SDL_GetTicks());
    for (;;) {
    }
}

static void deadlock(void) {
    SDL_Quit();
    SDL_SemWait(SDL_CreateSemaphore(0));
}

static void fail(void) {
    SDL_Delay(100);
    puts(fopen("levels/9.txt", "r") ? "" : "no such level");
    exit(3);
}

static jmp_buf place;

static void jump_from_a_later_tick(int value) {
    SDL_Delay(50);
    longjmp(place, value);
}

static void jump_and_call_loosely(void) {
    int value = setjmp(place);
    if (value < 3) {
        jump_from_a_later_tick(value + 1);
    }
    sr_program_report("jumps", value);
    void (*volatile loose)(int, int) = (void (*)(int, int))SDL_GetTicks;
    loose(1, 2);
}

static void use_temporary_files(void) {
    char folder[] = "/tmp/probe.XXXXXX";
    char names[2][16] = {"fileXXXXXX", "fileXXXXXX"};
    CHECK(mkdtemp(folder) && chdir(folder) == 0);
    CHECK(mkstemp(names[0]) >= 0 && mkstemp(names[1]) >= 0 && strcmp(names[0], names[1]) != 0);
    CHECK(strcmp(realpath(".//", NULL), folder) == 0);
    CHECK(strcmp(realpath("../../home/.", NULL), "/home") == 0 && !realpath("missing", NULL));
}

static void use_files(void) {
    use_temporary_files();
    char *folder = SDL_GetPrefPath("org", "probe");
    char path[256];
    char text[16] = "";
    snprintf(path, sizeof path, "%sscores", folder);
    CHECK(!fopen(path, "r"));
    FILE *out = fopen(path, "w");
    fputs("1234", out);
    fclose(out);
    SDL_Delay(100);
    SDL_RWread(SDL_RWFromFile(path, "rb"), text, 1, sizeof text - 1);
    sr_program_report("read_back", SDL_atoi(text));
    sr_program_report("random", rand()); // NOLINT(cert-msc30-c,cert-msc50-cpp)
}

static void ask_for_opengl(void) {
    CHECK(!SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL));
    CHECK(SDL_strstr(SDL_GetError(), "OpenGL") != NULL);
    CHECK(!SDL_GL_CreateContext(window));
    CHECK(!SDL_LoadObject("libGL.so"));
}

static void report_event(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        sr_program_report("key", event->key.keysym.sym);
        sr_program_report("key_ms", event->key.timestamp);
        sr_program_set_score(event->key.keysym.scancode);
    } else if (event->type == SDL_TEXTINPUT) {
        sr_program_report("text", (uint8_t)event->text.text[0]);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.which != SDL_TOUCH_MOUSEID) {
        sr_program_report("click",
                          event->button.button * 10000 + event->button.x * 100 + event->button.y);
    } else if (event->type == SDL_MOUSEWHEEL) {
        sr_program_report("wheel", event->wheel.y);
    } else if (event->type == SDL_FINGERDOWN) {
        sr_program_report("finger_x", (int)(event->tfinger.x * WIDTH));
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        sr_program_report("pad", event->cbutton.button);
    } else if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.axis == 0) {
        sr_program_report("stick", event->caxis.value);
    }
}

static void read_input(void) {
    CHECK(SDL_GameControllerOpen(0) != NULL);
    for (SDL_Event event; !SDL_GetKeyboardState(NULL)[SDL_SCANCODE_ESCAPE];) {
        SDL_WaitEvent(&event);
        report_event(&event);
    }
}

/* A square wave of 441 Hz, on the left alone. */
static void fill_buffer(void *frames, Uint8 *bytes, int size) {
    Sint16 *samples = (Sint16 *)(void *)bytes;
    for (int i = 0; i < size / 2; i += 2, ++*(int *)frames) {
        samples[i] = *(int *)frames % 50 < 25 ? 8192 : -8192;
        samples[i + 1] = 0;
    }
}

static void play_a_tone(void) {
    int frames = 0;
    SDL_AudioSpec spec = {
        22050, AUDIO_S16SYS, 2, .samples = 512, .callback = fill_buffer, .userdata = &frames};
    CHECK(SDL_OpenAudio(&spec, NULL) == 0);
    SDL_PauseAudio(0);
    SDL_Delay(2000);
    SDL_CloseAudio();
    sr_program_report("frames", frames);
}

static void depend_on_being_shown(void) {
    SDL_Delay(100);
    sr_program_set_score(sr_program_is_shown());
}

int main(int argc, char **argv) {
    static void (*const scenes[])(void) = {read_input,
                                           wait_and_spin,
                                           use_timers_and_threads,
                                           deadlock,
                                           fail,
                                           jump_and_call_loosely,
                                           use_files,
                                           ask_for_opengl,
                                           play_a_tone,
                                           depend_on_being_shown,
                                           compare_renderers,
                                           stretch_a_texture,
                                           draw_on_the_surface,
                                           spin_without_calls,
                                           share_as_on_linux};
    CHECK(argc == 3 && SDL_strcmp(argv[2], "two words") == 0);
    CHECK(SDL_Init(SDL_INIT_EVERYTHING) == 0);
    window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
    SDL_PumpEvents();
    scenes[sr_program_seed() % SDL_arraysize(scenes)]();
    sr_program_report("done", 1);
    return 0;
}
