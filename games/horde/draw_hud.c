/* The clock, the score and the cards, laid out for any view from 9:21 to 32:9. */
#include "draw.h"

#define PANEL 0x1b2236

static const struct {
    const char *name, *first, *later;
} texts[UPGRADES] = {
    [WAND] = {"Wand", "", "Another, harder bolt"},
    [BLADES] = {"Blades", "Circle you and cut", "Another, sharper blade"},
    [FLARE] = {"Flare", "Throws back all around", "Wider, hotter and sooner"},
    [STORM] = {"Storm", "Leaps from foe to foe", "More leaps, and harder"},
    [LANCE] = {"Lance", "Burns a lane ahead", "Harder, and more lanes"},
    [WISPS] = {"Wisps", "Seek a crowd and burst", "Bigger bursts, more wisps"},
    [MIGHT] = {"Might", "20% more damage", "20% more damage"},
    [HASTE] = {"Haste", "Weapons reload 9% sooner", "Weapons reload 9% sooner"},
    [BOOTS] = {"Boots", "Run faster", "Run faster still"},
    [REACH] = {"Lodestone", "Draws gems from afar", "Draws gems from further"},
    [VIGOUR] = {"Vigour", "+20 health, and it mends", "+20 health, mends faster"},
    [FEAST] = {"Feast", "Heals 40", ""},
};

static void draw_bar(sr_frame *frame, sr_rect box, float share, sr_color color) {
    sr_draw_rect(frame, box.x, box.y, box.width, box.height, sr_color_alpha(INK, 0.8f));
    sr_draw_rect(frame, box.x, box.y, box.width * fminf(share, 1), box.height, color);
}

/* A row of MAX_RANK marks around x, of which `rank` are lit. */
static void draw_rank(sr_frame *frame, sr_point at, float pitch, int rank, sr_color color) {
    for (int i = 0; i < MAX_RANK; i++) {
        sr_draw_rect(frame, at.x + pitch * ((float)i - MAX_RANK / 2.0f), at.y, 0.75f * pitch,
                     0.5f * pitch, i < rank ? color : sr_color_alpha(MUTED, 0.25f));
    }
}

static void draw_kit(const scene *c) {
    sr_point at = {28, c->height - 32};
    for (int kind = 0; kind < FEAST; kind++) {
        if (c->now->ranks[kind] > 0) {
            sr_draw_round_rect(c->frame, at.x - 18, at.y - 18, 36, 41, 7,
                               sr_color_alpha(INK, 0.9f));
            place(c->frame, at, 12);
            draw_icon(c->frame, kind);
            sr_draw_pop(c->frame);
            draw_rank(c->frame, (sr_point){at.x + 0.7f, at.y + 15}, 6, c->now->ranks[kind], GOLD);
            at.x += 40;
        }
    }
}

static void draw_lich_bar(const scene *c) {
    const horde_enemies *e = &c->now->enemies;
    for (uint32_t i = 0; i < e->count && c->now->lich.id != 0; i++) {
        if (e->ids[i] == c->now->lich.id) {
            sr_draw_round_rect(c->frame, c->width / 2 - 156, 68, 312, 39, 8,
                               sr_color_alpha(INK, 0.8f));
            draw_bar(c->frame, (sr_rect){c->width / 2 - 150, 92, 300, 9},
                     (float)e->health[i] / (float)c->now->lich.full_health, VIOLET);
            sr_draw_text(c->frame, c->width / 2, 80, 14, SR_ALIGN_CENTER, VIOLET, "THE LICH");
        }
    }
}

void draw_hud(const scene *c) {
    const horde_state *s = c->now;
    const int left = NIGHT_TICKS / HORDE_RATE - s->seconds;
    sr_draw_rect(c->frame, 0, 0, c->width, 30, sr_color_alpha(INK, 0.85f));
    sr_draw_gradient(c->frame, 0, 30, c->width, 80, sr_color_alpha(INK, 0.85f),
                     sr_color_alpha(INK, 0));
    draw_bar(c->frame, (sr_rect){0, 0, c->width, 7},
             (float)s->hero.experience / (float)upgrades_experience_needed(s), SKY);
    sr_draw_text(c->frame, c->width / 2, 32, 28, SR_ALIGN_CENTER, PAPER, "%d:%02d", left / 60,
                 left % 60);
    sr_draw_text(c->frame, c->width / 2, 55, 13, SR_ALIGN_CENTER, PAPER, "until dawn");
    sr_draw_text(c->frame, 12, 31, 24, SR_ALIGN_LEFT, GOLD, "%d",
                 (int)sr_ctx_score(sr_frame_ctx(c->frame)));
    sr_draw_text(c->frame, 12, 55, 13, SR_ALIGN_LEFT, PAPER, "Level %d · %d slain", (int)s->level,
                 (int)s->kills);
    draw_lich_bar(c);
    draw_kit(c);
}

/* A tall card has its icon on top, and a wide one at its left. */
static void draw_card(const scene *c, int card, sr_rect box, bool is_tall) {
    sr_frame *frame = c->frame;
    const int kind = c->now->choice.cards[card];
    const int rank = c->now->ranks[kind];
    const sr_color color = upgrade_colors[kind];
    const bool has_focus = card == c->now->choice.focus;
    const float rim = has_focus ? 3 : 1;
    sr_draw_round_rect(frame, box.x - rim, box.y - rim, box.width + 2 * rim, box.height + 2 * rim,
                       14 + rim, has_focus ? GOLD : 0x3b4666);
    sr_draw_round_rect(frame, box.x, box.y, box.width, box.height, 14, PANEL);
    sr_draw_region(frame, box.x, box.y, box.width, box.height, INPUT_FIRST_CARD + card, 1);
    sr_draw_text(frame, box.x + 12, box.y + 18, 14, SR_ALIGN_LEFT, MUTED, "%d", card + 1);
    if (rank == 0 && kind < WEAPONS) {
        sr_draw_text(frame, box.x + box.width - 12, box.y + 18, 14, SR_ALIGN_RIGHT, GOLD, "NEW");
    }

    place(frame, (sr_point){box.x + (is_tall ? box.width / 2 : 66), box.y + 62}, 30);
    draw_glow(frame, (sr_point){0, 0}, 1.9f, color, 0.3f);
    draw_icon(frame, kind);
    sr_draw_pop(frame);

    const sr_point at = {box.x + box.width / 2 + (is_tall ? 0 : 50.0f),
                         box.y + (is_tall ? 126.0f : 36.0f)};
    sr_draw_text(frame, at.x, at.y, 25, SR_ALIGN_CENTER, color, "%s", texts[kind].name);
    sr_draw_text(frame, at.x, at.y + 30, is_tall ? 14.0f : 17.0f, SR_ALIGN_CENTER, PAPER, "%s",
                 rank == 0 ? texts[kind].first : texts[kind].later);
    if (kind != FEAST) {
        draw_rank(frame, (sr_point){at.x + 2, at.y + 54}, 18, rank + 1, color);
    }
}

void draw_cards(const scene *c) {
    const float gap = 16;
    const bool is_row = c->width > 780;
    const sr_point size = is_row ? (sr_point){236, 210} : (sr_point){410, 124};
    const sr_point pitch = is_row ? (sr_point){size.x + gap, 0} : (sr_point){0, size.y + gap};
    const sr_point first = {(c->width - size.x) / 2 - pitch.x,
                            (c->height - size.y) / 2 - pitch.y + 26};
    const sr_phase *phase = &c->now->phase;
    const float age_ticks = (float)sr_phase_age(phase, sr_ctx_tick(sr_frame_ctx(c->frame)));

    sr_draw_push(c->frame);
    sr_draw_alpha(c->frame, fminf(age_ticks / 12, 1));
    sr_draw_rect(c->frame, 0, 0, c->width, c->height, sr_color_alpha(INK, 0.65f));
    sr_draw_text(c->frame, c->width / 2, first.y - 26, 22, SR_ALIGN_CENTER, PAPER, "Choose a gift");
    for (int card = 0; card < CARDS; card++) {
        sr_rect box = {first.x + pitch.x * (float)card, first.y + pitch.y * (float)card, size.x,
                       size.y};
        draw_card(c, card, box, is_row);
    }
    const float bottom = first.y + pitch.y * (CARDS - 1) + size.y;
    draw_bar(c->frame, (sr_rect){c->width / 2 - 90, bottom + gap, 180, 4},
             1 - age_ticks / (float)phase->timeout_ticks, MUTED);
    sr_draw_pop(c->frame);
}
