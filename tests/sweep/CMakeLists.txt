samerun_test(sample_test LIBRARIES app_check)
samerun_test(expect_test LABEL system LIBRARIES app_check)
samerun_node_test(sweep)
