// What bots of every game share: the log, random numbers, panics and memory.
// Include tank.h, snark.h or atlas.h, each of which includes this file.
#ifndef BOT_H
#define BOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasi__
#include <stdlib.h>
#include <string.h>
#endif

// These headers serve C++ too.
#ifdef __cplusplus
#define BOT_BEGIN_C extern "C" {
#define BOT_END_C }
#else
#define BOT_BEGIN_C
#define BOT_END_C
#endif

BOT_BEGIN_C

#define BOT_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#define BOT_EXPORT(name) __attribute__((export_name(name)))
#define BOT_PRINTF(position) __attribute__((format(printf, position, position + 1)))

// The log

// Longer formatted text is cut.
enum {
    BOT_MAX_TEXT = 1024
};

// Adds a line to the match's log: bot_log("%d ticks, %.1f pixels", ticks, distance).
// Without the C library it knows %d %i %u %x %c %s %f and %%, with a width, a precision,
// the flags - and 0, and the sizes l, ll and z. It writes %g as %f.
BOT_PRINTF(1) void bot_log(const char *format, ...);

// Adds `length` bytes to the log as one line.
BOT_IMPORT("bot_v1", "log")
void bot_log_bytes(const char *text, size_t length);

// Formats into a buffer as bot_log does, and returns the length of what fitted.
BOT_PRINTF(3) size_t bot_format(char *buffer, size_t capacity, const char *format, ...);

// Random numbers, which follow the match's seed, so that a replay repeats them

// 64 random bits.
BOT_IMPORT("bot_v1", "random")
uint64_t bot_random(void);

// A whole number from `low` to `high`, both included.
int bot_random_between(int low, int high);

// A number from 0.0 up to 1.0, which is not included.
double bot_random_fraction(void);

// Fuel

// What is left in this tick, or in a puzzle's whole match. A search can ask this, and stop in time.
BOT_IMPORT("bot_v1", "fuel_left")
int64_t fuel_left(void);

// Panics, which lose the match

// Stops the bot. The harness shows the message with its file, line and tick.
#define BOT_PANIC(...) bot_panic_at(__FILE__, __LINE__, __VA_ARGS__)

// Panics unless the condition holds.
#define BOT_ASSERT(condition) ((condition) ? (void)0 : BOT_PANIC("%s is false", #condition))

// The body of BOT_PANIC.
BOT_PRINTF(3) _Noreturn void bot_panic_at(const char *file, int line, const char *format, ...);

// Stops the bot with exactly this message.
BOT_IMPORT("bot_v1", "panic")
_Noreturn void bot_panic_bytes(const char *text, size_t length);

// Memory

// Zeroed memory that lasts for the match. It panics if the contest's limit is reached.
void *bot_alloc(size_t size);

#ifndef __wasi__
// These work as in the C library, and need no #include.
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *a, const void *b, size_t size);
size_t strlen(const char *text);
int strcmp(const char *a, const char *b);
int abs(int number);
double fabs(double number);
double sqrt(double number);
#endif

BOT_END_C

#endif
