// Linked into every program, ahead of libc. Each function is weak, so a program may define its own.
// scripts/c-toolchain.ts compiles this file; process/runtime.ts serves its imports.
#define _GNU_SOURCE
#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define HOST(name) __attribute__((import_module("collex"), import_name(#name)))
#define WEAK __attribute__((weak))

// Only the instrumenter writes calls of these. It needs them among the imports.
HOST(refuel) void host_refuel(void);
HOST(badAccess) void host_bad_access(void *address);
HOST(growStack) void host_grow_stack(void *pointer);
HOST(touch) void host_touch(void *address, size_t bytes, int is_written);
HOST(store) void host_store(void *address);
HOST(newFrame) void host_new_frame(void *start, void *end);
HOST(shorten) void host_shorten(long long value, int is_signed);
HOST(upperHalf) long long host_upper_half(int value, int is_search);
__attribute__((used)) void __collex_keep_imports(void) {
  host_refuel(), host_bad_access(0), host_grow_stack(0), host_touch(0, 0, 0), host_store(0);
  host_new_frame(0, 0), host_shorten(0, 0), host_upper_half(0, 0);
}

// Output leaves at once, so that it keeps its place among MPI calls and outlives a crash.
__attribute__((constructor(101))) static void unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }

// The host keeps the heap's records, where no overrun can reach them.
HOST(allocate) void *host_allocate(double bytes, size_t alignment, int zeroed);
HOST(reallocate) void *host_reallocate(void *block, double bytes);
HOST(free) void host_free(void *block);
WEAK void *malloc(size_t bytes) { return host_allocate(bytes, 16, 0); }
WEAK void *calloc(size_t count, size_t bytes) { return host_allocate((double)count * bytes, 16, 1); }
WEAK void *realloc(void *block, size_t bytes) { return host_reallocate(block, bytes); }
WEAK void free(void *block) { host_free(block); }
WEAK void *aligned_alloc(size_t alignment, size_t bytes) { return host_allocate(bytes, alignment, 0); }
WEAK int posix_memalign(void **block, size_t alignment, size_t bytes) {
  *block = host_allocate(bytes, alignment, 0);
  return 0;
}
void *__libc_malloc(size_t bytes) { return host_allocate(bytes, 16, 0); }
void *__libc_calloc(size_t count, size_t bytes) { return host_allocate((double)count * bytes, 16, 1); }
void __libc_free(void *block) { host_free(block); }

HOST(abort) _Noreturn void host_abort(void);
HOST(assertFailed) _Noreturn void host_assert_failed(const char *condition);
HOST(throw) _Noreturn void host_throw(const char *type);
WEAK _Noreturn void abort(void) { host_abort(); }
_Noreturn void __assert_fail(const char *condition, const char *file, int line, const char *function) {
  host_assert_failed(condition);
}
void *__cxa_allocate_exception(size_t bytes) { return host_allocate(bytes, 16, 0); }
_Noreturn void __cxa_throw(void *exception, const char **type_info, void *destructor) { host_throw(type_info[1]); }
_Noreturn void __cxa_rethrow(void) { host_abort(); }

HOST(sleep) void host_sleep(double seconds);
WEAK unsigned sleep(unsigned seconds) { return host_sleep(seconds), 0; }
WEAK int usleep(useconds_t microseconds) { return host_sleep(microseconds / 1e6), 0; }
WEAK int nanosleep(const struct timespec *span, struct timespec *left) {
  return host_sleep(span->tv_sec + span->tv_nsec / 1e9), 0;
}

// In microseconds, as on Linux. toolchain/longs.ts has the CLOCKS_PER_SEC for it.
WEAK clock_t clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

HOST(hostname) int host_hostname(char *name, size_t bytes);
HOST(processId) int host_process_id(void);
WEAK int gethostname(char *name, size_t bytes) { return host_hostname(name, bytes); }
WEAK pid_t getpid(void) { return host_process_id(); }

// The numbers that Linux gives: an additive generator with lags 31 and 3, seeded by Park and Miller's.
static uint32_t lagged[31];
static int position = -1;
static int next_random(void) {
  position = (position + 1) % 31;
  return (lagged[(position + 3) % 31] += lagged[position]) >> 1;
}
static void seed_random(unsigned seed) {
  int64_t value = seed ? (int32_t)seed : 1;
  for (int i = 0; i < 31; i++) {
    lagged[i] = value;
    value = (value * 16807 % INT32_MAX + INT32_MAX) % INT32_MAX;
  }
  position = 30;
  for (int i = 0; i < 310; i++) next_random();
}
static int draw(void) {
  if (position < 0) seed_random(1);
  return next_random();
}
WEAK void srand(unsigned seed) { seed_random(seed); }
WEAK void srandom(unsigned seed) { seed_random(seed); }
WEAK int rand(void) { return draw(); }
WEAK long random(void) { return draw(); }
WEAK int rand_r(unsigned *seed) {
  int result = 0;
  for (int bits = 11, i = 0; i < 3; i++, bits = 10) {
    *seed = *seed * 1103515245 + 12345;
    result = result << bits ^ (*seed >> 16 & ((1 << bits) - 1));
  }
  return result;
}

// Reading into a size_t would cut a large number short in silence. In std::istream's >>, m is that type and x is long long.
void *_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsERx(void *stream, long long *value);
void *__wrap__ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsERm(void *stream, unsigned long *value) {
  long long wide = *value;
  _ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsERx(stream, &wide);
  host_shorten(wide, 0);
  return *value = wide, stream;
}

// scanf reads each integer with __intscan, so the format can be followed one integer at a time.
static const char *scanning;
int __real_vfscanf(FILE *, const char *, va_list);
unsigned long long __real___intscan(FILE *, unsigned, int, unsigned long long);
int __wrap_vfscanf(FILE *file, const char *format, va_list arguments) {
  scanning = format;
  int count = __real_vfscanf(file, format, arguments);
  scanning = 0;
  return count;
}
static int is_among(char letter, const char *letters) { return letter && __builtin_strchr(letters, letter); }
unsigned long long __wrap___intscan(FILE *file, unsigned base, int prefix_allowed, unsigned long long limit) {
  unsigned long long value = __real___intscan(file, base, prefix_allowed, limit);
  while (scanning && *scanning) {
    if (*scanning++ != '%') continue;
    int is_stored = *scanning != '*', longs = 0;
    for (; is_among(*scanning, "*0123456789hlLjzt"); scanning++) longs += is_among(*scanning, "lzt");
    char conversion = *scanning ? *scanning++ : 0;
    if (!is_among(conversion, "diouxXp")) continue;
    if (is_stored && longs == 1) host_shorten(value, is_among(conversion, "di"));
    break;
  }
  return value;
}

// Copies a format, and gives each integer the length that its argument has. collex/formats.h tells what `widths` holds.
static char *fit_format(char *fitted, const char *format, const char *widths, int is_scan) {
  char *to = fitted;
  for (size_t next = 0, count = strlen(widths); (*to++ = *format);) {
    if (*format++ != '%') continue;
    size_t digits = strspn(format, "0123456789");
    if (format[digits] == '$') next = atoi(format) - 1;
    int is_skipped = is_scan && *format == '*';
    for (; is_among(*format, "-+ #'0123456789$.*"); *to++ = *format++) next += *format == '*' && !is_scan;
    size_t letters = strspn(format, "hlLjzt");
    char conversion = format[letters], width = next < count ? widths[next] : '?';
    if (!is_skipped && is_among(conversion, "diouxXn") && (width == 'w' || is_among(*format, "ljzt")))
      *to++ = width == 'n' ? 'l' : 'j', format += letters;
    if (conversion == '%') *to++ = *format++;
    else next += !is_skipped;
  }
  return fitted;
}
// The * of a width takes an int, but is often given a size. The arguments lie side by side, and close up after it.
#define MOVE(from, type) (*(type *)(to = __builtin_align_up(to, sizeof(type))) = va_arg(arguments, from), to += sizeof(type))
static void shorten_stars(const char *format, const char *widths, va_list arguments) {
  if (!strchr(format, '*') || strchr(format, '$')) return;
  for (char *to = arguments; (format = strchr(format, '%')) && format[1]; format += *format != 0) {
    int is_long = 0;
    for (format++; is_among(*format, "-+ #'0123456789.*hlLj"); format++) {
      is_long |= is_among(*format, "Lj");
      if (*format != '*') continue;
      *widths == 'w' ? MOVE(long long, int) : MOVE(int, int);
      widths += *widths != 0;
    }
    if (!*format || *format == '%') continue;
    if (is_among(*format, "aAeEfFgG")) is_long ? MOVE(long double, long double) : MOVE(double, double);
    else is_long && *format != 'n' ? MOVE(long long, long long) : MOVE(int, int);
    widths += *widths != 0;
  }
}
#define FITTED(name, position, is_scan, call, ...)                                         \
  int __fitted_##name(const char *widths, __VA_ARGS__, ...) {                              \
    char room[2 * strlen(format) + 1];                                                     \
    va_list arguments;                                                                     \
    va_start(arguments, format);                                                           \
    const char *fitted = fit_format(room, format, widths + position + 1, is_scan);         \
    if (!is_scan) shorten_stars(fitted, widths + position + 1, arguments);                 \
    int result = call;                                                                     \
    va_end(arguments);                                                                     \
    return result;                                                                         \
  }
FITTED(printf, 0, 0, vprintf(fitted, arguments), const char *format)
FITTED(fprintf, 1, 0, vfprintf(file, fitted, arguments), void *file, const char *format)
FITTED(sprintf, 1, 0, vsprintf(text, fitted, arguments), char *text, const char *format)
FITTED(snprintf, 2, 0, vsnprintf(text, bytes, fitted, arguments), char *text, size_t bytes, const char *format)
FITTED(scanf, 0, 1, vscanf(fitted, arguments), const char *format)
FITTED(fscanf, 1, 1, __wrap_vfscanf(file, fitted, arguments), void *file, const char *format)
FITTED(sscanf, 1, 1, vsscanf(text, fitted, arguments), const char *text, const char *format)
