/* For the benchmarks that drive the judge as its users do. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

/* Moves to a new temporary folder, which goes when the program ends. Commands then find the judge
 * as $JUDGE, and the project's top folder as $TOP. */
void shell_begin(void);

/* Runs a line of sh, and returns its exit code. */
__attribute__((format(printf, 1, 2))) int shell(const char *format, ...);

/* The number that a line of sh prints. */
__attribute__((format(printf, 1, 2))) long shell_number(const char *format, ...);

#endif
