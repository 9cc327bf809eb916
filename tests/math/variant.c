/* The door into another build of src/math, which test_functions loads beside the usual one. */
#include "functions.h"

__attribute__((visibility("default"))) const function *const variant_functions = functions;
