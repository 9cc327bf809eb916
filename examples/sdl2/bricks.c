/* An ordinary SDL2 game, which knows nothing of Samerun. docs/sdl2.md puts it on a leaderboard. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define WIDTH 640
#define HEIGHT 480
#define ROWS 4
#define COLUMNS 10
#define BRICK_HEIGHT 24
#define SAMPLE_RATE 22050

static SDL_FRect paddle = {280, 450, 80, 10}, ball = {0, 0, 10, 10};
static SDL_FPoint velocity;
static char wall[ROWS][COLUMNS + 2];
static int score, lives = LIVES, bricks;
static SDL_AudioDeviceID speaker;

static void beep(int hz) {
    Sint16 samples[SAMPLE_RATE / 20];
    for (int i = 0; i < (int)SDL_arraysize(samples); i++) {
        samples[i] = i * hz * 2 / SAMPLE_RATE % 2 ? 3000 : -3000;
    }
    SDL_QueueAudio(speaker, samples, sizeof samples);
}

static void serve(void) {
    ball.x = paddle.x + paddle.w / 2;
    ball.y = paddle.y - ball.h;
    velocity = (SDL_FPoint){(float)(rand() % 300 - 150), -320}; // NOLINT: any dice will do
}

static SDL_FRect brick_at(int index) {
    int row = index / COLUMNS;
    float width = (float)WIDTH / COLUMNS;
    return (SDL_FRect){(float)(index % COLUMNS) * width + 2, (float)(row + 2) * BRICK_HEIGHT,
                       width - 4, BRICK_HEIGHT - 4};
}

static void move(float seconds) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    paddle.x += (float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]) * 480 * seconds;
    paddle.x = SDL_clamp(paddle.x, 0, WIDTH - paddle.w);
    ball.x += velocity.x * seconds;
    ball.y += velocity.y * seconds;
    if (velocity.x < 0 ? ball.x < 0 : ball.x > WIDTH - ball.w) {
        velocity.x = -velocity.x;
    }
    if (ball.y < 0) {
        velocity.y = SDL_fabsf(velocity.y);
    }
    if (velocity.y > 0 && SDL_HasIntersectionF(&ball, &paddle)) {
        velocity = (SDL_FPoint){(ball.x - paddle.x - 35) * 7, -velocity.y};
        beep(330);
    }
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        SDL_FRect brick = brick_at(i);
        if (wall[i / COLUMNS][i % COLUMNS] == '#' && SDL_HasIntersectionF(&ball, &brick)) {
            wall[i / COLUMNS][i % COLUMNS] = '.';
            velocity.y = -velocity.y;
            bricks--;
            score += 10;
            beep(660);
        }
    }
    if (ball.y > HEIGHT) {
        lives--;
        serve();
    }
}

static void draw(SDL_Renderer *renderer) {
    SDL_SetRenderDrawColor(renderer, 16, 20, 40, 255);
    SDL_RenderClear(renderer);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        SDL_FRect brick = brick_at(i);
        if (wall[i / COLUMNS][i % COLUMNS] == '#') {
            SDL_SetRenderDrawColor(renderer, 240, (Uint8)(80 + i / COLUMNS * 45), 70, 255);
            SDL_RenderFillRectF(renderer, &brick);
        }
    }
    SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
    SDL_RenderFillRectsF(renderer, (SDL_FRect[]){paddle, ball}, 2);
    for (int i = 0; i < lives; i++) {
        SDL_RenderFillRect(renderer, &(SDL_Rect){10 + 16 * i, 10, 10, 10});
    }
    SDL_RenderPresent(renderer);
}

static void read_wall(void) {
    FILE *file = fopen("data/wall.txt", "r");
    if (!file) {
        perror("data/wall.txt");
        exit(1);
    }
    for (int row = 0; row < ROWS && fgets(wall[row], sizeof wall[row], file); row++) {
        for (int column = 0; column < COLUMNS; column++) {
            bricks += wall[row][column] == '#';
        }
    }
    fclose(file);
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_AUDIO);
    SDL_Window *window = SDL_CreateWindow("Bricks", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_AudioSpec sound = {SAMPLE_RATE, AUDIO_S16SYS, 1, .samples = 512};
    speaker = SDL_OpenAudioDevice(NULL, 0, &sound, NULL, 0);
    SDL_PauseAudioDevice(speaker, 0);
    srand((unsigned)time(NULL)); // NOLINT: any dice will do
    read_wall();
    serve();
    for (Uint32 last_ms = SDL_GetTicks(); lives > 0 && bricks > 0 && !SDL_QuitRequested();) {
        Uint32 now_ms = SDL_GetTicks();
        move((float)(now_ms - last_ms) / 1000);
        last_ms = now_ms;
        draw(renderer);
    }
    printf("Score: %d\n", score);
    SDL_Quit();
    return 0;
}
