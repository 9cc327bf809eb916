samerun_node_test(docs)
