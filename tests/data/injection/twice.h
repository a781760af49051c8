int printf(const char *format, ...);
int scanf(const char *format, ...);
#define TWICE(n) (2 * (n))
