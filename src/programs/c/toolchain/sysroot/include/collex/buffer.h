// For macros that tell the host what the compiler knows about a buffer argument. None evaluates it.
#pragma once

// Three arguments of a call, for COLLEX_BUFFER_PARAMETERS. `describeBuffer` reads them.
#define COLLEX_BUFFER_FACTS(buffer, text) text, COLLEX_BUFFER_BYTES(buffer, text), COLLEX_ELEMENT_TYPE(buffer)
#define COLLEX_BUFFER_PARAMETERS const char *, int, const char *

// The bytes from the pointer to the end of its object, or -1. Only sizeof knows an array of variable
// length. It is not asked about a row or a member, since a count may rightly run past those.
#define COLLEX_BUFFER_BYTES(buffer, text)                                       \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Weverything\"") \
  (int)(COLLEX_IS_ARRAY(buffer) && COLLEX_IS_NAME(text) ? sizeof(buffer)        \
        : __builtin_object_size((const void *)(buffer), 0))                     \
  _Pragma("clang diagnostic pop")
#define COLLEX_IS_NAME(text)                                                                 \
  !(__builtin_strchr(text, '[') || __builtin_strchr(text, '*') || __builtin_strchr(text, '.') || \
    __builtin_strchr(text, '>'))

// `long` has 8 bytes where this is read. The library's own, which has 4, is named as a size.
#define COLLEX_ELEMENT_TYPES(each)                                                                            \
  each(char, "char") each(signed char, "signed char") each(unsigned char, "unsigned char")                    \
  each(short, "short") each(unsigned short, "unsigned short") each(int, "int") each(unsigned, "unsigned int") \
  each(long, "long") each(unsigned long, "unsigned long")                                                     \
  each(__short_ssize_t, "ssize_t") each(__short_size_t, "size_t")                                             \
  each(float, "float") each(double, "double") each(__long_double, "long double")                              \
  each(float _Complex, "float _Complex") each(double _Complex, "double _Complex")

#ifdef __cplusplus
extern "C++" {
template <class T> struct __collex_element { static constexpr const char *name = 0; };
template <class T> struct __collex_element<T *> : __collex_element<__remove_cv(__remove_all_extents(T))[1]> {};
template <class T> struct __collex_element<T *[1]> { static constexpr const char *name = "pointer"; };
#define COLLEX_NAME(type, text) \
  template <> struct __collex_element<type[1]> { static constexpr const char *name = text; };
COLLEX_ELEMENT_TYPES(COLLEX_NAME) COLLEX_NAME(bool, "bool")
template <> struct __collex_element<void *> : __collex_element<void> {};
template <> struct __collex_element<const void *> : __collex_element<void> {};
// A template cannot take an array of variable length. A function takes its pointer, if it has one dimension.
template <class T> __collex_element<T *> __collex_classify(T *);
__collex_element<void> __collex_classify(...);
}
#define COLLEX_IS_ARRAY(buffer) __is_array(__typeof__(buffer))
#define COLLEX_ELEMENT_TYPE(buffer) decltype(__collex_classify(buffer))::name
#else
#define COLLEX_NAME(type, text) \
  type * : text, const type * : text, type(*)[] : text, const type(*)[] : text, type ** : "pointer",
#define COLLEX_IS_ARRAY(buffer) !__builtin_types_compatible_p(__typeof__(buffer), __typeof__(((void)0, (buffer))))
#define COLLEX_ELEMENT_TYPE(buffer) \
  _Generic((buffer), COLLEX_ELEMENT_TYPES(COLLEX_NAME) _Bool * : "bool", default : (const char *)0)
#endif
