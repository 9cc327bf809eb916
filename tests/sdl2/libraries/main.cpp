// A C++ program that uses each of SDL's libraries once, and then throws.
#include <samerun/program.h>

#include <SDL_image.h>
#include <SDL_mixer.h>
#include <SDL_ttf.h>
#include <stdexcept>
#include <string>
#include <zlib.h>

// SDL2_mixer has functions of these names inside it.
extern "C" int open_music(const char *path) {
    return Mix_PlayMusic(Mix_LoadMUS(path), 0);
}
int stb_vorbis_close;

int main() { // NOLINT(bugprone-exception-escape)
    SDL_Surface *image = IMG_Load("data/flag.png");
    sr_program_report("image_width", image ? image->w : 0);

    TTF_Init();
    TTF_Font *font = TTF_OpenFont("data/font.ttf", 20);
    SDL_Surface *text = TTF_RenderUTF8_Blended(font, "Hello", {255, 255, 255, 255});
    sr_program_report("text_width", text ? text->w : 0);

    Mix_OpenAudio(44100, AUDIO_S16SYS, 2, 512);
    int channel = Mix_PlayChannel(-1, Mix_LoadWAV("data/tone.wav"), 0);
    while (Mix_Playing(channel)) {
    }
    sr_program_report("played_ms", SDL_GetTicks());

    for (std::string kind : {"ogg", "mod"}) {
        Uint32 start_ms = SDL_GetTicks();
        open_music(("data/theme." + kind).c_str());
        while (Mix_PlayingMusic()) {
        }
        sr_program_report((kind + "_ms").c_str(), SDL_GetTicks() - start_ms);
    }

    gzFile packed = gzopen("data/seven.gz", "rb");
    sr_program_report("unpacked", gzgetc(packed));
    throw std::runtime_error("the end");
}
