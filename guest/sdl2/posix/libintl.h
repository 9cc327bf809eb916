/* gettext without translations: a run must not depend on its player's language. */
#ifndef SR_POSIX_LIBINTL_H
#define SR_POSIX_LIBINTL_H

#ifdef __cplusplus
extern "C" {
#endif

__attribute__((format_arg(1))) char *gettext(const char *text);
__attribute__((format_arg(2))) char *dgettext(const char *domain, const char *text);
__attribute__((format_arg(1), format_arg(2))) char *ngettext(const char *one, const char *many,
                                                             unsigned long count);
char *textdomain(const char *domain);
char *bindtextdomain(const char *domain, const char *folder);
char *bind_textdomain_codeset(const char *domain, const char *codeset);

#ifdef __cplusplus
}
#endif

#endif
