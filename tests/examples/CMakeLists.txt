samerun_node_test(heap)
samerun_node_test(own_loop)
samerun_node_test(no_leaks LABEL long)
