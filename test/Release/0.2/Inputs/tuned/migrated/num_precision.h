/* floatclean precision header, format 2, from double.
 * Compile every file with the same -DNUM_PRECISION=32 or 64.
 * `floatclean migrate` may write this file again; it keeps the default and the options. */
#ifndef NUM_PRECISION_H_INCLUDED
#define NUM_PRECISION_H_INCLUDED

#ifndef NUM_PRECISION
#define NUM_PRECISION 64
#endif

#if NUM_PRECISION == 32
typedef float num;
#define NUM_SELECT(at32, at64) at32
#elif NUM_PRECISION == 64
typedef double num;
#define NUM_SELECT(at32, at64) at64
#else
#error "NUM_PRECISION must be 32 or 64"
#endif

/* The scanf conversion: "%" NUM_SCN */
#define NUM_SCN NUM_SELECT("f", "lf")

#define NUM_PROGRAM NUM_precision_4296322b
/* Stops a program whose files were compiled at different precisions. */
#if defined(__GNUC__) && defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
#ifdef __cplusplus
extern "C" {
#endif
extern int NUM_PROGRAM;
__attribute__((__weak__, __visibility__("default"))) int NUM_PROGRAM = NUM_PRECISION;
extern void NUM_stop(int, const char *, ...) __asm__("errx");
__attribute__((__constructor__)) static void NUM_check_precision(void) {
  if (NUM_PROGRAM != NUM_PRECISION)
    NUM_stop(1, "files were compiled with NUM_PRECISION=%d and =%d", NUM_PROGRAM, NUM_PRECISION);
}
#ifdef __cplusplus
}
#endif
#endif

#endif
