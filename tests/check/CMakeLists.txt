samerun_node_test(check_leaks)
samerun_node_test(check_command)
samerun_node_test(diff)
samerun_node_test(check_every_leak LABEL long)

samerun_node_test(check_matrix LABEL matrix)
samerun_test(matrix_vectors LABEL matrix LIBRARIES app_check)
add_dependencies(matrix_vectors sdk)
