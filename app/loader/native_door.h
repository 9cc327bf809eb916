/* The door to NAME.so or NAME-dev.so. Their code is trusted as any program's is. */
#ifndef APP_LOADER_NATIVE_DOOR_H
#define APP_LOADER_NATIVE_DOOR_H

#include "module/native.h"
#include "run/door.h"

typedef struct native_door {
    sr_door door;
    void *library;
    __typeof__(sr_module_open) *open;
    __typeof__(sr_module_close) *close;
    __typeof__(sr_module_call) *call;
    __typeof__(sr_module_set_sink) *set_sink; /* NULL but in a development build */
} native_door;

bool native_door_load(native_door *door, const char *path, sr_error *error);
void native_door_unload(native_door *door);

#endif
