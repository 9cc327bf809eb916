samerun_test(play_phases SOURCES phases.c mover.c)
samerun_test(play_picture SOURCES picture.c mover.c)
