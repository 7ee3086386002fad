// The engines' numbers have 8 bytes on Linux, so that sums of them do not wrap.
#pragma once
#include <cstdint>
#pragma push_macro("uint_fast32_t")
#define uint_fast32_t uint64_t
#include_next <__random/linear_congruential_engine.h>
#pragma pop_macro("uint_fast32_t")
