samerun_test(desktop_devices SOURCES test_devices.c LIBRARIES app_desktop LABEL system)
samerun_test(desktop_painter SOURCES test_painter.c LIBRARIES app_desktop LABEL system)
samerun_node_test(desktop)
