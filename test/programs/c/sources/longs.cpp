#include <algorithm>
#include <climits>
#include <cstdio>
#include <iostream>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

template <class T> const char *kind();
template <> const char *kind<unsigned long>() { return "unsigned"; }
template <> const char *kind<unsigned long long>() { return "unsigned"; }

template <class... T> void say(const std::string &format, T... values) { std::printf(format.c_str(), values...); }

int main() {
  std::vector<long> values(2), none;
  std::cin >> values[0] >> values[1];
  long sum = std::accumulate(values.begin(), values.end(), 0L);
  std::cout << sum << ' ' << long(1e10) << ' ' << std::stol("5000000000") << ' ' << std::to_string(sum) << '\n';
  std::cout << std::numeric_limits<long>::max() << ' ' << LONG_MAX << ' ' << 1'000'000L * 1'000'000 << '\n';
  std::cout << std::max(1UL, values.size()) << ' ' << std::min(values.end() - values.begin(), 5L) << '\n';
  for (long i = none.size() - 1; i >= 0; i--) std::cout << "never";
  free(malloc(2 * sizeof(long *) + values.size() * sizeof(values[0])));
  std::string format = "%lu %zu %ld %s\n";
  say(format, values.size(), format.size(), sum, R"(a "long double"
10L)");
  size_t read[2] = {1, 2};
  const char *one = "%lu";
  sscanf("7", one, read);
  std::cout << format << read[0] << read[1] << std::clamp(values.size(), 3UL, 5UL) << '\n';
  unsigned mask = ~0u;
  std::cout << kind<size_t>() << ' ' << kind<unsigned long>() << ' ' << std::endl;
  std::printf("%lu %zu %ld %u\n", values.size(), none.size(), sum, mask);
}
