CFLAGS = -O2 -Wall -DLIVES=3 $(shell sdl2-config --cflags)
LDLIBS = $(shell sdl2-config --libs)

bricks: bricks.c
