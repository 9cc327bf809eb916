// A game in its own SDL loop: dodge SEED REPLAY plays one run with the arrow keys, and saves it.
// It prints its progress reports, for `samerun submit --reports` to pass on to a board.
#include "dodge/dodge.h"

#include <SDL2/SDL.h>
#include <samerun/progress.h>
#include <samerun/run.h>

#include <chrono>
#include <fstream>
#include <iostream>

constexpr int64_t NS_PER_MS = 1000000;
constexpr int ZOOM = 3;

// Each event goes in with its own time, so the frame that delivers it makes no difference.
static bool pass_events(sr_run *run) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && !event.key.repeat) {
            SDL_Keycode key = event.key.keysym.sym;
            if (key == SDLK_LEFT || key == SDLK_RIGHT) {
                sr_run_input(run, event.key.timestamp * NS_PER_MS,
                             key == SDLK_LEFT ? INPUT_LEFT : INPUT_RIGHT, event.key.state);
            }
        }
    }
    return true;
}

// Drawing only reads the state, and blends the last two ticks.
static void draw(SDL_Renderer *renderer, sr_run *run) {
    const auto *was = static_cast<const dodge *>(sr_run_previous_state(run));
    const auto *now = static_cast<const dodge *>(sr_run_state(run));
    double blend = sr_clock_blend(sr_run_clock(run));
    auto mix = [blend](sr_fx from, sr_fx to) {
        return static_cast<float>(sr_fx_to_double(from) + blend * sr_fx_to_double(to - from));
    };

    SDL_SetRenderDrawColor(renderer, 21, 26, 46, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 255, 159, 67, 255);
    for (int i = 0; i < ROCK_COUNT; i++) {
        sr_vec to = now->rocks[i];
        sr_vec from = was->rocks[i].y <= to.y ? was->rocks[i] : to; // a new rock has no past
        SDL_FRect rock = {mix(from.x, to.x), mix(from.y, to.y), SIZE, SIZE};
        SDL_RenderFillRectF(renderer, &rock);
    }
    SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
    SDL_FRect player = {mix(was->x, now->x), PLAYER_Y, SIZE, SIZE};
    SDL_RenderFillRectF(renderer, &player);
    SDL_RenderPresent(renderer);
}

// Reports go by the time of day, which goes on while the machine sleeps.
static void report(sr_progress *progress) {
    using namespace std::chrono;
    auto now = duration_cast<milliseconds>(system_clock::now().time_since_epoch());
    if (const char *due = sr_progress_poll(progress, now.count())) {
        std::cout << due << '\n' << std::flush;
    }
}

static int fail(const char *message) {
    std::cerr << "dodge: " << message << '\n';
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return fail("give a seed and a file for the replay: dodge 42 run.srr");
    }
    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(WIDTH * ZOOM, HEIGHT * ZOOM, 0, &window, &renderer) != 0) {
        return fail(SDL_GetError());
    }
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);

    sr_run_desc desc = {};
    desc.game = &dodge_game;
    desc.seed = SDL_strtoull(argv[1], nullptr, 10);
    sr_error error;
    sr_run *run = sr_run_create(&desc, &error);
    sr_progress *progress =
        run ? sr_progress_create(sr_run_recorder(run), nullptr, &error) : nullptr;
    if (!progress) {
        return fail(error.message);
    }
    while (!sr_run_is_over(run) && pass_events(run)) {
        report(progress);
        sr_run_advance(run, SDL_GetTicks() * NS_PER_MS);
        draw(renderer, run);
        SDL_Delay(1);
    }

    sr_bytes replay = sr_run_finish(run, &error);
    if (replay.size == 0) {
        return fail(error.message);
    }
    report(progress);
    sr_progress_destroy(progress);
    std::ofstream file(argv[2], std::ios::binary);
    file.write(reinterpret_cast<const char *>(replay.data), std::streamsize(replay.size)).flush();
    std::cout << "score " << sr_run_score(run) << '\n';
    sr_run_destroy(run);
    SDL_Quit();
    return file ? 0 : fail("cannot write the replay");
}
