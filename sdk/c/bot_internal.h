// Shared by the SDK's own files. It may change in any release.
#ifndef BOT_INTERNAL_H
#define BOT_INTERNAL_H

#include <stdarg.h>
#include <stddef.h>

// Returns the length of what fitted, without the closing zero.
size_t bot_vformat(char *buffer, size_t capacity, const char *format, va_list values);

#endif
