// Calls of printf and its like whose formats are fitted to their arguments as they run. See toolchain/formats.ts.
#pragma once

// A letter for each argument: w for an integer of 8 bytes or its address, n for one of 4, and ? for anything else.
#define __width_of(type, letter) type : letter, type * : letter
#define __width(value)                                                                                   \
  _Generic((value), __width_of(__wide_ssize_t, 'w'), __width_of(__wide_size_t, 'w'), __width_of(int, 'n'), \
           __width_of(unsigned, 'n'), __width_of(__short_long, 'n'), __width_of(__short_unsigned_long, 'n'), default : '?')

#ifdef __cplusplus
template <class... T> struct __width_list { static constexpr char text[] = {__width(*(T *)0)..., 0}; };
template <class... T> __width_list<T...> __list_widths(T...);
#define __widths(...) decltype(__list_widths(__VA_ARGS__))::text
extern "C" {
#else
#define __eight_widths(a, b, c, d, e, f, g, h, ...) \
  __width(a), __width(b), __width(c), __width(d), __width(e), __width(f), __width(g), __width(h)
#define __16_widths(a, b, c, d, e, f, g, h, ...) __eight_widths(a, b, c, d, e, f, g, h), __eight_widths(__VA_ARGS__)
#define __24_widths(a, b, c, d, e, f, g, h, ...) __eight_widths(a, b, c, d, e, f, g, h), __16_widths(__VA_ARGS__)
#define __widths(...) \
  (const char[]){__24_widths(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0}
#endif
int __fitted_printf(const char *, const char *, ...);
int __fitted_fprintf(const char *, void *, const char *, ...);
int __fitted_sprintf(const char *, char *, const char *, ...);
int __fitted_snprintf(const char *, char *, __short_unsigned_long, const char *, ...);
int __fitted_scanf(const char *, const char *, ...);
int __fitted_fscanf(const char *, void *, const char *, ...);
int __fitted_sscanf(const char *, const char *, const char *, ...);
#ifdef __cplusplus
}
namespace std {
using ::__fitted_printf, ::__fitted_fprintf, ::__fitted_sprintf, ::__fitted_snprintf;
using ::__fitted_scanf, ::__fitted_fscanf, ::__fitted_sscanf;
}
#endif

#define print$(...) __fitted_printf(__widths(__VA_ARGS__), __VA_ARGS__)
#define fprint$(...) __fitted_fprintf(__widths(__VA_ARGS__), __VA_ARGS__)
#define sprint$(...) __fitted_sprintf(__widths(__VA_ARGS__), __VA_ARGS__)
#define snprint$(...) __fitted_snprintf(__widths(__VA_ARGS__), __VA_ARGS__)
#define scan$(...) __fitted_scanf(__widths(__VA_ARGS__), __VA_ARGS__)
#define fscan$(...) __fitted_fscanf(__widths(__VA_ARGS__), __VA_ARGS__)
#define sscan$(...) __fitted_sscanf(__widths(__VA_ARGS__), __VA_ARGS__)
