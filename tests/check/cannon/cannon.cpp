// A game with a heap, over Box2D as it comes: a cannon fires at a stack of boxes.
#include <box2d/box2d.h>
#include <samerun/samerun.h>

namespace {

constexpr int BOXES = 12, MAX_BODIES = 30;

struct range {
    b2World *world;
    float charge;
};

b2Body *add_box(b2World *world, b2BodyType type, b2Vec2 at, float half_width) {
    b2BodyDef body;
    body.type = type;
    body.position = at;
    b2PolygonShape box;
    box.SetAsBox(half_width, 0.5f);
    b2Body *added = world->CreateBody(&body);
    added->CreateFixture(&box, 1);
    return added;
}

void init(void *state, sr_ctx *) {
    b2World *world = static_cast<range *>(state)->world = new b2World({0, -10});
    add_box(world, b2_staticBody, {0, -0.5f}, 40);
    for (int i = 0; i < BOXES; i++) {
        add_box(world, b2_dynamicBody, {float(10 + i % 3 * 2), float(1 + i / 3 * 2) / 2}, 0.5f);
    }
}

void step(void *state, sr_ctx *ctx) {
    range *r = static_cast<range *>(state);
    r->charge = float(sr_ctx_tick(ctx) % 97) / 97;
    if (sr_ctx_presses(ctx, 0) && r->world->GetBodyCount() < MAX_BODIES) {
        float speed = r->charge * 11.3f + 7.1f; /* LEAK: fma */
        add_box(r->world, b2_dynamicBody, {-5, 2}, 0.5f)->SetLinearVelocity({speed, 4});
    }
    r->world->Step(1.0f / 60, 8, 3);
    int64_t fallen = 0;
    for (const b2Body *body = r->world->GetBodyList(); body; body = body->GetNext()) {
        fallen += body->GetPosition().x > 16;
    }
    sr_ctx_set_score(ctx, fallen);
    if (sr_ctx_tick(ctx) == 1800) {
        sr_ctx_end(ctx);
    }
}

void draw(const void *, const void *current, sr_frame *frame) {
    sr_frame_view(frame, 48, 24, 0x182030);
    const b2World *world = static_cast<const range *>(current)->world;
    for (const b2Body *body = world->GetBodyList(); body; body = body->GetNext()) {
        sr_draw_circle(frame, body->GetPosition().x + 12, 22 - body->GetPosition().y, 0.5f,
                       0xd09040);
    }
}

void digest(const void *state, sr_digest *values) {
    const b2World *world = static_cast<const range *>(state)->world;
    int index = 0;
    for (const b2Body *body = world->GetBodyList(); body; body = body->GetNext()) {
        sr_digest_push(values, "body", index++);
        sr_digest_f32(values, "x", body->GetPosition().x);
        sr_digest_f32(values, "y", body->GetPosition().y);
        sr_digest_pop(values);
    }
}

void destroy(void *state) {
    delete static_cast<range *>(state)->world;
}

} // namespace

SR_GAME(game, .name = "cannon", .state_bytes = sizeof(range), .inputs = {{.name = "fire"}},
        .init = init, .step = step, .draw = draw, .digest = digest, .destroy = destroy);
