// The hashes of GCC's library, which have 8 bytes. Programs share out their keys by them.
#pragma once
#include_next <__functional/hash.h>
#include <__fwd/string.h>
#include <__type_traits/type_identity.h>

_LIBCPP_BEGIN_NAMESPACE_STD
// MurmurHash64A.
inline uint64_t __murmur(const char *data, size_t bytes) {
  constexpr uint64_t factor = 0xc6a4a7935bd1e995;
  uint64_t hash = 0xc70f6907 ^ bytes * factor;
  for (size_t at = 0; at < bytes; at += 8) {
    uint64_t word = 0;
    __builtin_memcpy(&word, data + at, bytes - at < 8 ? bytes - at : 8);
    if (bytes - at >= 8) word *= factor, word = (word ^ word >> 47) * factor;
    hash = (hash ^ word) * factor;
  }
  hash = (hash ^ hash >> 47) * factor;
  return hash ^ hash >> 47;
}

#define __HASH(T, formula) \
  template <> struct hash<T> { template <class Key = T> uint64_t operator()(const __type_identity_t<Key> &key) const noexcept { return formula; } };
__HASH(char, key) __HASH(int, key) __HASH(unsigned, key) __HASH(long long, key) __HASH(unsigned long long, key)
__HASH(float, key == 0 ? 0 : std::__murmur((const char *)&key, 4)) __HASH(double, key == 0 ? 0 : std::__murmur((const char *)&key, 8))
__HASH(string, std::__murmur(key.data(), key.size()))
#undef __HASH
_LIBCPP_END_NAMESPACE_STD
