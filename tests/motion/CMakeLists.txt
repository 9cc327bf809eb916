samerun_test(motion_test)
