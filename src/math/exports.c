/* Makes the inline functions of the headers real symbols, for other languages to bind. */
#define SR_UNTRACED
#define SR_INLINE SR_API
#include <samerun/vec.h>
