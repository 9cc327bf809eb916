/* All that NAME.so and NAME-dev.so export. */
#ifndef SR_GAME_EXPORTS_H
#define SR_GAME_EXPORTS_H

#include <samerun/dev.h>

#ifdef _WIN32
#define SR_MODULE_API __declspec(dllexport)
#else
#define SR_MODULE_API __attribute__((visibility("default")))
#endif

SR_MODULE_API uint32_t sr_module_abi_version(void);

/* Makes one run's instance, or returns NULL for lack of memory. */
SR_MODULE_API void *sr_module_open(void);
SR_MODULE_API void sr_module_close(void *instance);

/* Answers the request for an sr_op. The reply lasts until the instance's next. */
SR_MODULE_API const uint8_t *sr_module_call(void *instance, uint32_t op, const uint8_t *request,
                                            size_t request_size, size_t *reply_size);

/* Development builds only: sr_dev_set_sink, for the module's own copy of the library. */
SR_MODULE_API void sr_module_set_sink(sr_dev_sink sink, void *user);

#endif
