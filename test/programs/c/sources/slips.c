// slips.txt is what GCC 12's program prints on x86-64, with the arguments: data.txt -n 12
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHOW(value) printf("%s = %ld\n", #value, value)

void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!format) format = va_arg(arguments, char *);
  vprintf(format, arguments);
  va_end(arguments);
}
long add(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  long sum = va_arg(arguments, int);
  while (--count) sum += va_arg(arguments, long);
  return sum + va_arg(arguments, double);
}
int is_greater(const void *a, const void *b) { return **(char **)a > **(char **)b; }

int main(int argc, char **argv) {
  long big = 5000000000, stored = -1;
  int small = -7;
  char format[40];
  const char *label = "use %ld for 50%loss";
  sprintf(format, "%%%cd %%%cu %%%cd %%s\n", 'l', 'z', 't');
  say(format, big, strlen(format), format - &format[3], label);
  say(NULL, "%d %u %c %s\n", big, big, 65L, "after");
  printf("%ld %lu %ld\n", small, small, add(3, 1L, 2, format - &format[9], 2.5));
  printf("%2$s %1$ld %3$*4$d\n", big, "second", 5, 6L);
  printf("%d %g|%7p|%y|50%\n", 1.5, 2, NULL);
  printf("abc%ln %hhd %Lg\n", &stored, 300, 1.5L);
  SHOW(stored + 1L + sizeof(long double) + 1LL);

  double negative = -3.7, huge = 1e19, none = 0;
  printf("%d %d %ld %u %lu %lu %d\n", (int)huge, (int)(none / none), (long)huge, (unsigned)negative,
         (unsigned long)negative, (unsigned long)huge, (unsigned char)negative);
  long double third = 1.0L / argc * 4 / 3, step = 1;
  while (1 + step / 2 > 1) step /= 2;
  printf("%.25Lf %.25Lf %.25Lf %d\n", third, sqrtl(third), 0.1L, step == LDBL_EPSILON);

  char *words[] = {"b1", "a1", "c1", "b2", "a2", "c2", "a3", "b3", "a4"};
  qsort(words, 9, sizeof *words, is_greater);
  for (int i = 0; i < 9; i++) printf("%s ", words[i]);
  while (getopt(argc, argv, "n:") == 'n') printf("%s ", optarg);
  srand48(big);
  printf("%s %d %d %f\n", argv[optind], isalpha(*label), isdigit(argv[2][0]), drand48());
}
