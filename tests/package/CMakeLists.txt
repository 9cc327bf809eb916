samerun_node_test(install)
samerun_node_test(deb LABEL matrix)
samerun_node_test(windows LABEL matrix)
samerun_node_test(clone LABEL long)
