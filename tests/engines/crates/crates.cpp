// A game over Box2D as it comes, with its world in a global, and no digest, save or load. A crane
// swings over a seesaw and drops crates; each that falls off on the right scores.
#include <box2d/box2d.h>
#include <samerun/samerun.h>

#include <cmath>
#include <cstdlib>
#include <vector>

namespace {

constexpr float WIDTH = 32, HEIGHT = 24, CRANE_HEIGHT = 20;
constexpr size_t MAX_CRATES = 60;
constexpr uint32_t TICKS_BETWEEN_CRATES = 12;

b2World world({0, -10});
std::vector<b2Body *> crates;
float crane;
int64_t score;

b2Body *add_box(b2BodyType type, b2Vec2 at, float half_width, float half_height) {
    b2BodyDef body;
    body.type = type;
    body.position = at;
    b2PolygonShape box;
    box.SetAsBox(half_width, half_height);
    b2Body *added = world.CreateBody(&body);
    added->CreateFixture(&box, 1)->SetFriction(0.6f);
    return added;
}

void init(void *, sr_ctx *) {
    b2RevoluteJointDef pivot;
    pivot.Initialize(add_box(b2_staticBody, {0, 2}, 0.5f, 2),
                     add_box(b2_dynamicBody, {0, 4}, 10, 0.3f), {0, 4});
    pivot.enableLimit = true;
    pivot.lowerAngle = -0.25f;
    pivot.upperAngle = 0.25f;
    world.CreateJoint(&pivot);
}

void step(void *, sr_ctx *ctx) {
    uint32_t tick = sr_ctx_tick(ctx);
    crane = 7 * std::sin(tick / 50.0f);
    if (crates.size() < MAX_CRATES &&
        (sr_ctx_presses(ctx, 0) || tick % TICKS_BETWEEN_CRATES == 0)) {
        float size = 0.4f + std::rand() % 40 / 100.0f;
        crates.push_back(add_box(b2_dynamicBody, {crane, CRANE_HEIGHT}, size, size));
        score++;
    }
    world.Step(1.0f / sr_ctx_rate(ctx), 8, 3);
    std::erase_if(crates, [](b2Body *crate) {
        b2Vec2 at = crate->GetPosition();
        if (at.y > -2) {
            return false;
        }
        score += at.x > 0 ? 10 : 0;
        world.DestroyBody(crate);
        return true;
    });
    sr_ctx_set_score(ctx, score);
    if (tick + 1 == sr_ctx_param(ctx, 0) * sr_ctx_rate(ctx)) {
        sr_ctx_end(ctx);
    }
}

void draw(const void *, const void *, sr_frame *frame) {
    sr_frame_view(frame, WIDTH, HEIGHT, 0x182030);
    sr_draw_circle(frame, WIDTH / 2 + crane, HEIGHT - CRANE_HEIGHT, 0.4f, 0xffffff);
    for (b2Body *body = world.GetBodyList(); body; body = body->GetNext()) {
        auto *box = static_cast<b2PolygonShape *>(body->GetFixtureList()->GetShape());
        std::vector<sr_point> corners;
        for (int i = 0; i < box->m_count; i++) {
            b2Vec2 at = body->GetWorldPoint(box->m_vertices[i]);
            corners.push_back({WIDTH / 2 + at.x, HEIGHT - at.y});
        }
        sr_draw_polygon(frame, corners.data(), box->m_count, 0xd09040);
    }
}

} // namespace

SR_GAME(game, .name = "crates", .inputs = {{.name = "drop", .controls = "Space"}},
        .params = {{.name = "seconds", .min = 1, .max = 3600, .preset = 5}}, .init = init,
        .step = step, .draw = draw);
