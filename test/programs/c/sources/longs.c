#include <complex.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DEFINE_TWICE(type) type twice_##type(type x) { return 2 * x; }
#define SHOW_SIZE(type) printf(#type " %zu\n", sizeof(type))
#define PAIR "%lu %ld\n"
#define NOTE(format, ...) printf("[%d] " format "\n", 0, ##__VA_ARGS__)
DEFINE_TWICE(long)

struct record { char tag; long id; size_t bytes; };
typedef unsigned long ulong;
ulong global = 1024UL * 1024 * 1024 * 8;
size_t total = (size_t)100000 * 100000;

void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

int main(void) {
  long sum = 0, first;
  for (int i = 1; i <= 100000; i++) sum += i;
  unsigned long int hash = 5381, second;
  for (const char *letter = "collective explorer"; *letter; letter++) hash = hash * 33 + *letter;
  scanf("%ld %lu", &first, &second);
  printf("%ld %lu %ld %lx %lu %zu\n", sum, hash, first, second, global, total);
  printf("%ld %ld %lu %lu %zu\n", LONG_MAX, LONG_MIN, ULONG_MAX, (unsigned long)-1 / 2, SIZE_MAX);
  printf("%ld %ld %ld %ld %d\n", 1L << 40, twice_long(sum), labs(-sum), lround(1e10), __builtin_clzl(1));
  printf("%ld %ld %lu %" PRId64 "\n", atol("5000000000"), strtol("-7000000000", 0, 10), strtoul("9000000000", 0, 0), sum);
  SHOW_SIZE(long);
  SHOW_SIZE(long double);
  SHOW_SIZE(size_t);
  SHOW_SIZE(struct record);
  const char *format = sum > 0 ? "%12ld|% ld|%s\n" : "";
  printf(format, sum, sum, "after");
  say("%lu %ld %zu %s\n", strlen(format), sum, sizeof sum * 1000000000, "after");
  char built[32];
  sprintf(built, "%%%dld %%*lu %%ld%%%% %%s\n", 12);
  printf(built, sum, 3, strlen(built), strchr(built, '*') - built, "%ld");
  printf(PAIR, strlen(built), sum), printf(PAIR, total, built + 1 - built);
  NOTE("%zu %ld", strlen(built), sum);
  sprintf(built, "%%*d %%%dld", 11);
  sscanf("1 7000000000", built, &first);
  NOTE("%ld %d %ld", first, ffsl(1L << 40), lroundl(1e10L));
  printf("%d %*.*s %ld%% %.*Lf %*g\n", 1, (int)sizeof sum, (int)strlen("abc"), "abcdef", sum, 2, 0.5L, 4, 0.25);
  int_fast32_t fast = 100000;
  printf("%ld %g %ld %ld\n", random() * random(), (double)(strlen("ab") - 3), fast * fast, CLOCKS_PER_SEC);
  double *slipped = malloc(100 * sizeof(slipped)), *next = calloc(100, sizeof(double *)), *last_block = malloc(8);
  for (int i = 0; i < 100; i++) slipped[i] = 1, next[i] = *last_block = 2;
  for (int i = 1; i < 100; i++) *slipped += slipped[i] * next[i];
  printf("%g\n", *slipped);
  puts("100%love, %ld");
  printf("%%ld, 50%% long\n");
  long last = strlen(format + strlen(format)) - 1;
  long long both = sum;
  long double fine = 1.5L;
  long double complex turned = fine * I;
  int64_t *same = &sum;
  long now;
  char *line = NULL;
  size_t room = 0;
  printf("%ld %lld %ld %.1Lf %.1Lf %d %zd\n", last, both, *same, fine, cimagl(turned), time(&now) > 0 && now > 0, getline(&line, &room, stdin));
}
