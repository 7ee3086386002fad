// The first argument picks a case. A comment at the end of a line names the fault that must stand there.
#include <assert.h>
#include <mailbox.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define CASE(name) if (strcmp(argv[1], #name) == 0)

struct node { int value; struct node *next; };
int zero, *nowhere, table[6];
long long wide = 5000000000;

int nothing(void) { return 0; }
int twice(int value) { return 2 * value; }
int invert(int value) {
  return 1 / value; // callback: division-by-zero
}
int talk(int value) {
  return collect(&value); // blockingCallback: crash
}
int forever(int n) { return forever(n + 1) + 1; } // recursion: stack-overflow
void hoard(int n) {
  double values[n]; // largeArray: stack-overflow
  values[0] = 1;
}
void tell(void) { post(0, "abc", 4); }
void goodbye(void) { tell(), puts("goodbye"); }

void describe_all(int parameter[4], int n) {
  double fixed[5], varying[n], square[n][n], *heap = malloc(3 * sizeof(double));
  const unsigned char bytes[2][3] = {0};
  struct node node;
  int row = 0, **rows = 0;
  DESCRIBE(fixed), DESCRIBE(&fixed[2]), DESCRIBE(varying), DESCRIBE(square), DESCRIBE(square[row++]);
  DESCRIBE(heap + 1), DESCRIBE(bytes), DESCRIBE(&n), DESCRIBE(table), DESCRIBE(parameter);
  DESCRIBE(&node), DESCRIBE(rows), DESCRIBE(NULL);
  free(heap);
  DESCRIBE(heap);
  printf("%d", row);
}

int main(int argc, char **argv) {
  long small = 0;
  char text[64];
  CASE(nullWrite) *nowhere = 1; // nullWrite: null-pointer
  CASE(nullRead) return ((struct node *)nowhere)->next->value; // nullRead: null-pointer
  CASE(nullIndex) nowhere[100000] = 1; // nullIndex: null-pointer
  CASE(nullCopy) memcpy(nowhere, text, argc * 20); // nullCopy: null-pointer
  CASE(nullString) return strlen((char *)nowhere); // nullString: null-pointer
  CASE(nullFile) fprintf(fopen("absent", "r"), "%d", 1); // nullFile: null-pointer
  CASE(nullInput) read(0, nowhere, 4); // nullInput: null-pointer
  CASE(nullFunction) ((void (*)(void))nowhere)(); // nullFunction: crash
  CASE(wild) table[argc * 10000000] = 1; // wild: bad-address
  CASE(divide) return argc / nothing(); // divide: division-by-zero
  CASE(remainder) return wide % zero; // remainder: division-by-zero
  CASE(assertion) assert(argc == 7); // assertion: assertion
  CASE(abort) abort(); // abort: abort
  CASE(trap) __builtin_trap(); // trap: crash
  CASE(freeTwice) { void *p = malloc(1); free(p), free(p); } // freeTwice: bad-free
  CASE(freeInside) free((char *)malloc(8) + argc); // freeInside: bad-free
  CASE(loop) while (1); // loop: out-of-work
  CASE(jump) { again: goto again; } // jump: out-of-work
  CASE(poll) while (my_rank() == 0); // poll: out-of-work
  CASE(nap) for (;;) usleep(1); // nap: out-of-work
  CASE(leak) for (;;) malloc(1000); // leak: out-of-memory
  CASE(negativeSize) malloc(-argc); // negativeSize: out-of-memory
  CASE(chatter) for (;;) printf("%900d", 1); // chatter: too-much-output
  CASE(scribble) for (FILE *f = fopen("log", "w");;) fwrite(text, 1, 64, f); // scribble: too-much-output
  CASE(recursion) forever(0);
  CASE(largeArray) hoard(1100000);
  CASE(callback) apply(invert, 0);
  CASE(blockingCallback) apply(talk, 0);
  CASE(hugeBlock) malloc(wide); // hugeBlock: long-overflow
  CASE(distanceProduct) small = (argv[1] + 9 - argv[1]) * 1000000000; // distanceProduct: long-overflow
  CASE(realAsInt) printf("%d", 0.5); // realAsInt: bad-format
  CASE(percent) printf("100% done"); // percent: bad-format
  CASE(noAmpersand) sscanf("1", "%d", zero); // noAmpersand: null-pointer
  CASE(exit) exit(4);
  CASE(apply) printf("%d", apply(twice, 21));
  CASE(describe) describe_all(table, 3);
  CASE(order) {
    void (*indirect)(void) = tell;
    atexit(goodbye);
    printf("one");
    indirect();
    printf(" two");
    printf(" %d %s\n", collect(text), text);
  }
  CASE(surroundings) {
    struct timeval before, after;
    time_t start = time(NULL);
    gettimeofday(&before, NULL);
    sleep(2), usleep(500000);
    gettimeofday(&after, NULL);
    long elapsed = (after.tv_sec * 1000000 + after.tv_usec) - (before.tv_sec * 1000000 + before.tv_usec);
    gethostname(text, sizeof text);
    printf("%s %ld %ld %d ", text, elapsed / 1000, time(NULL) - start, getpid() - my_rank());
    puts(fgets(text, sizeof text, fopen("data/input.txt", "r")));
  }
  return 0;
}
