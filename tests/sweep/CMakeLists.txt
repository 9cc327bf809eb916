samerun_test(sample_test LIBRARIES app_sweep)
samerun_test(expect_test LABEL system LIBRARIES app_sweep)
samerun_node_test(sweep)
