#include "presentation/geometry.h"

#include <samerun/transform.h>

#include <string.h>

#define QUARTER_TURN 1.5707963f

static const sr_point square[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};

static sr_point in_view(const sr_node *node, float x, float y) {
    return sr_affine_apply(sr_node_transform(node), (sr_point){x, y});
}

/* A point of the node's sprite, as a share of its size. */
static sr_point on_sprite(const sr_node *node, float u, float v) {
    sr_rect box = sr_node_box(node);
    return in_view(node, box.x + u * box.width, box.y + v * box.height);
}

TEST(a_child_inherits_its_parents_offset_once) {
    sr_node root = sr_node_make("root", NULL, (sr_point){100, 50});
    sr_node child = sr_node_make("child", &root, (sr_point){10, 5});
    sr_node leaf = sr_node_make("leaf", &child, (sr_point){1, 2});
    assert_at(in_view(&leaf, 0, 0), 111, 57);
    root.scale = (sr_point){2, 3};
    child.rotation = QUARTER_TURN;
    assert_at(in_view(&leaf, 0, 0), 100 + 2 * (10 - 2), 50 + 3 * (5 + 1));
}

TEST(an_anchor_is_both_placement_and_pivot) {
    sr_node pole = sr_node_make("pole", NULL, (sr_point){100, 200});
    pole.size = (sr_point){10, 80};
    pole.anchor = (sr_point){0.5f, 1};
    assert_at(on_sprite(&pole, 0.5f, 1), 100, 200);
    pole.rotation = QUARTER_TURN;
    assert_at(on_sprite(&pole, 0.5f, 1), 100, 200);
    assert_at(on_sprite(&pole, 0.5f, 0), 180, 200);
}

TEST(a_wrapping_node_parts_them) {
    sr_node foot = sr_node_make("foot", NULL, (sr_point){100, 200});
    sr_node pole = sr_node_sprite("pole.png", &foot, (sr_point){10, 80}, (sr_point){0.5f, 0.5f});
    pole.position.y = -40;
    assert_at(on_sprite(&pole, 0.5f, 1), 100, 200);
    pole.rotation = QUARTER_TURN;
    assert_at(on_sprite(&pole, 0.5f, 0.5f), 100, 160);
    assert_at(on_sprite(&pole, 0.5f, 1), 60, 160);
}

TEST(a_mask_lives_in_its_containers_space) {
    sr_node container = sr_node_make("container", NULL, (sr_point){100, 100});
    container.scale = (sr_point){2, 2};
    container.mask = square;
    container.mask_count = COUNT_OF(square);
    sr_node child = sr_node_make("child", &container, (sr_point){30, 0});
    assert_true(sr_node_shows(&child, (sr_point){119, 119}));
    assert_false(sr_node_shows(&child, (sr_point){5, 5}));
    assert_false(sr_node_shows(&child, in_view(&child, 5, 5)));
    container.mask_out = true;
    assert_false(sr_node_shows(&child, (sr_point){119, 119}));
    assert_true(sr_node_shows(&child, (sr_point){121, 119}));
}

TEST(the_chain_prints_from_root_to_leaf) {
    sr_node world = sr_node_make("world", NULL, (sr_point){100, 50});
    world.scale = (sr_point){0.5f, 0.5f};
    world.mask = square;
    world.mask_count = COUNT_OF(square);
    sr_node barrel = sr_node_make("barrel", &world, (sr_point){20, -8});
    barrel.rotation = -QUARTER_TURN / 2;
    barrel.anchor = (sr_point){0.25f, 0.5f};
    char text[200];
    assert_string_equal(sr_node_describe(&barrel, text, sizeof text),
                        "world at 100.0, 50.0 scale 0.50, 0.50 masked -> 100.0, 50.0\n"
                        "  barrel at 20.0, -8.0 turn -45.0 deg anchor 0.25, 0.50 -> 110.0, 46.0\n");
    assert_string_equal(sr_node_describe(&barrel, text, 6), "world");
}

TEST(no_geometry_gives_a_nan_and_no_loop_hangs) {
    sr_rng rng = sr_rng_stream(1, "transform");
    sr_node nodes[4] = {0};
    for (size_t i = 0; i < PROPERTY_CASES; i++) {
        uint32_t parent = sr_rng_below(&rng, 2 * COUNT_OF(nodes));
        sr_node *node = &nodes[i % COUNT_OF(nodes)];
        *node =
            sr_node_make(NULL, parent < COUNT_OF(nodes) ? &nodes[parent] : NULL, wild_point(&rng));
        node->scale = wild_point(&rng);
        node->rotation = wild_float(&rng);
        node->size = wild_point(&rng);
        node->anchor = wild_point(&rng);
        node->mask = square;
        node->mask_count = sr_rng_range(&rng, -1, COUNT_OF(square));
        sr_rect box = sr_node_box(node);
        assert_true(isfinite(box.x + box.y + box.width + box.height));
        assert_true(is_finite_affine(sr_node_transform(node)));
        sr_node_shows(node, wild_point(&rng));
        char text[256];
        assert_true(i % 64 != 0 || !strstr(sr_node_describe(node, text, sizeof text), "nan"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_inherits_its_parents_offset_once),
        cmocka_unit_test(an_anchor_is_both_placement_and_pivot),
        cmocka_unit_test(a_wrapping_node_parts_them),
        cmocka_unit_test(a_mask_lives_in_its_containers_space),
        cmocka_unit_test(the_chain_prints_from_root_to_leaf),
        cmocka_unit_test(no_geometry_gives_a_nan_and_no_loop_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
