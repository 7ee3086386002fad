#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <iostream>
#include <limits>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

template <class T> const char *kind();
template <> const char *kind<unsigned long>() { return "unsigned"; }
template <> const char *kind<unsigned long long>() { return "unsigned"; }

template <class... T> void say(const std::string &format, T... values) { std::printf(format.c_str(), values...); }

#define SHOW(value) std::cout << #value << " = " << (value) << '\n'
const size_t SIDE = 100000;
constexpr size_t square(size_t side) { return side * side; }
template <class T> T larger(T a, T b) { return a > b ? a : b; }
template <class T, std::size_t N> size_t before(const std::array<T, N> &, int place) { return (place - 1 + N) % N; }
template <size_t... I, class... T> size_t folded(const T &...lists) { return (I * ...) + (lists.size() + ...) + (0 + ... + lists.size()); }

struct Grid {
  static constexpr size_t cells{SIDE * SIDE};
  static void *operator new(size_t bytes) { return malloc(bytes); }
  int visits = 0;
  void size() {}
  int &count(int) { return visits; }
};

void sizes() {
  constexpr auto area = square(SIDE);
  const size_t bytes[] = {sizeof(double) * 1024 * 1024 * 1024};
  std::vector<char> row(70000), none;
  std::string text = "12 apples";
  std::string::size_type missing = text.find('?');
  size_t used;
  Grid *grid = new Grid;
  grid->size();
  grid->count(0)++;
  std::stoi(text, &used) && std::cout << area << ' ' << Grid::cells << ' ' << bytes[0] << ' ' << grid->visits << used << '\n';
  SHOW(row.size() * row.size() + 1L);
  SHOW(none.size() - 1);
  SHOW((long)-row.size());
  SHOW(larger(SIDE, row.size()) + before(std::array<int, 3>(), 0));
  std::cout << folded<2, 3>(row, text) << '\n';
  SHOW(missing == std::string::npos && (long)text.find('?') == -1);
  SHOW(text.substr(used, missing - used));
  SHOW(std::hash<std::string>()(text) + std::hash<int>()(-1));
}

template <class Engine> void draw(Engine engine) {
  std::normal_distribution<> normal(5, 2);
  for (long most : {6L, 1L << 40}) std::cout << std::uniform_int_distribution<long>(-1, most)(engine) << ' ';
  for (int i = 0; i < 3; i++) std::cout << normal(engine) << ' ';
  for (std::string letters : {"abcdefg", "abcdef"}) std::shuffle(letters.begin(), letters.end(), engine), std::cout << letters << ' ';
  std::cout << engine() * 10 << '\n';
}

int main() {
  std::istringstream input("2.5cm -4E+2i .5 x");
  std::string unit;
  for (double real; input >> real >> unit;) std::cout << real << unit << ' ';
  for (const char *text : {"1e", "abc", "7", ""}) {
    std::istringstream one(text);
    float real = 9;
    one >> real;
    std::cout << real << one.fail() << one.eof() << ' ';
  }
  sizes();
  draw(std::mt19937(1)), draw(std::mt19937_64(2)), draw(std::default_random_engine(3));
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
