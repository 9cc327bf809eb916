samerun_test(test_png_kinds LIBRARIES app_bake)
samerun_node_test(bake)
